# The report's page, with its style and script inlined, becomes a constant of the library.
function(embed_report_page target)
  set(folder ${PROJECT_SOURCE_DIR}/src/sepset/io/render/report_page)
  foreach(part html css js)
    file(READ ${folder}/report.${part} ${part})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/report.${part})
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
