# Installs the program, and the library for `find_package(sepset)`.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/sepset)
install(TARGETS sepset_program)
install(TARGETS sepset EXPORT sepsetTargets)
install(DIRECTORY src/sepset TYPE INCLUDE FILES_MATCHING PATTERN "*.hpp")
install(EXPORT sepsetTargets NAMESPACE sepset:: DESTINATION ${package_dir})
write_basic_package_version_file(sepsetConfigVersion.cmake COMPATIBILITY SameMinorVersion)
configure_file(cmake/sepsetConfig.cmake.in sepsetConfig.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/sepsetConfig.cmake
              ${PROJECT_BINARY_DIR}/sepsetConfigVersion.cmake
        DESTINATION ${package_dir})
