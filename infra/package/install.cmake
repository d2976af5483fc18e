# What `cmake --install` copies, and how CPack wraps it. An installed tree can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Umber)
set(generated ${PROJECT_BINARY_DIR}/package)
get_target_property(library_type umber_lib TYPE)

install(TARGETS umber_lib EXPORT UmberTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/umber TYPE INCLUDE PATTERN d3d12.h EXCLUDE)
if(UMBER_BUILD_D3D12)
  install(TARGETS umber_d3d12 EXPORT UmberTargets)
  install(FILES include/umber/d3d12.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/umber)
endif()
set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/umber)
install(FILES CHANGELOG.md LICENSE README.md SECURITY.md DESTINATION ${doc_folder})
install(DIRECTORY docs examples DESTINATION ${doc_folder})

if(TARGET umber)
  install(TARGETS umber EXPORT UmberTargets)
endif()

# The stand-ins for DXC have a folder of their own, so that only a user who names it finds them.
set(dxc_folder ${CMAKE_INSTALL_LIBDIR}/umber/dxc)
if(TARGET umber_dxcompiler)
  install(TARGETS umber_dxcompiler DESTINATION ${dxc_folder})
endif()
if(TARGET umber)
  file(RELATIVE_PATH dxc_to_command ${CMAKE_INSTALL_FULL_LIBDIR}/umber/dxc
    ${CMAKE_INSTALL_FULL_BINDIR}/umber)
  file(MAKE_DIRECTORY ${generated})
  file(CREATE_LINK ${dxc_to_command} ${generated}/dxc SYMBOLIC)
  install(FILES ${generated}/dxc DESTINATION ${dxc_folder})
endif()

# The CMake package.
install(EXPORT UmberTargets NAMESPACE Umber:: DESTINATION ${package_folder})
configure_file(${CMAKE_CURRENT_LIST_DIR}/UmberConfig.cmake.in ${generated}/UmberConfig.cmake @ONLY)
write_basic_package_version_file(${generated}/UmberConfigVersion.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/UmberConfig.cmake ${generated}/UmberConfigVersion.cmake
  ${CMAKE_CURRENT_LIST_DIR}/UmberShaders.cmake DESTINATION ${package_folder})

# The pkg-config file. A C program that links the static library needs C++'s runtime too.
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH pc_includes ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(pc_requires "")
set(pc_runtime "")
if(library_type STREQUAL "STATIC_LIBRARY")
  list(TRANSFORM umber_abseil_names PREPEND absl_ OUTPUT_VARIABLE pc_requires)
  list(JOIN pc_requires " " pc_requires)
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
  list(TRANSFORM runtime PREPEND -l)
  list(JOIN runtime " " pc_runtime)
endif()
configure_file(${CMAKE_CURRENT_LIST_DIR}/umber.pc.in ${generated}/umber.pc @ONLY)
install(FILES ${generated}/umber.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_NAME umber)
  set(CPACK_PACKAGE_CONTACT "The Umber project" CACHE STRING "The .deb's maintainer")
  set(CPACK_PACKAGE_DESCRIPTION "A command, and a library for C and C++.")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  if(library_type STREQUAL "STATIC_LIBRARY")
    set(CPACK_DEBIAN_PACKAGE_DEPENDS libabsl-dev)
  endif()
  include(CPack)
endif()
