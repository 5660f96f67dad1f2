# The Python package. pip builds it through scikit-build-core; the tests use the copy in the build folder.

if(NOT SKBUILD)
  set(Python_EXECUTABLE ${SPRAGUE_PYTHON})
endif()
find_package(Python 3.10 COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND AND SKBUILD)
  message(FATAL_ERROR "The package needs Python's headers; on Debian, install python3-dev.")
elseif(NOT Python_FOUND)
  return() # its tests will fail, and say so
endif()

file(GLOB native_sources CONFIGURE_DEPENDS native/*.c)
Python_add_library(_native MODULE WITH_SOABI ${native_sources})
target_compile_options(_native PRIVATE ${strict_warnings})
target_link_libraries(_native PRIVATE spr_jobs)
set_target_properties(_native PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON
                                         LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/sprague)

if(SKBUILD)
  install(TARGETS _native DESTINATION sprague COMPONENT python)
else()
  set_target_properties(_native PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(checks _native)
  file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} sprague/*.py)
  foreach(module ${modules})
    configure_file(${module} ${module} COPYONLY)
  endforeach()
endif()
