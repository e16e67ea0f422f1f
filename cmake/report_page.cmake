# The report's page, with its style and scripts inlined, becomes a constant of the library.
function(embed_report_page target)
  set(folder ${PROJECT_SOURCE_DIR}/src/sepset/io/render/report_page)
  # The scripts are joined in this order, and share one scope.
  foreach(part report.html report.css records.js elements.js relation.js evidence.js advice.js
               picture.js report.js)
    file(READ ${folder}/${part} text)
    string(REGEX REPLACE ".*[.]" "" kind ${part})
    string(APPEND ${kind} "${text}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${part})
  endforeach()
  string(CONFIGURE "${html}" page @ONLY)
  set(source ${PROJECT_BINARY_DIR}/generated/report_page.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
namespace sepset {
extern const char* const kReportPage = R"page(@page@)page";
}
]])
  target_sources(${target} PRIVATE ${source})
endfunction()
