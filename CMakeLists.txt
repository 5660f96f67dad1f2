cmake_minimum_required(VERSION 3.21)
project(sprague VERSION 1.0.0 LANGUAGES C DESCRIPTION "Exact solver for combinatorial games on graphs")

option(SPRAGUE_WERROR "Treat warnings as errors" OFF)
option(BUILD_TESTING "Add the tests, which the target 'checks' builds" ON)
set(SPRAGUE_SANITIZE "" CACHE STRING "The value for -fsanitize=, if any")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug or RelWithDebInfo" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden) # libsprague offers only what include/sprague.h marks

include(cmake/Dependencies.cmake)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra $<$<BOOL:${SPRAGUE_WERROR}>:-Werror>)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-mpopcnt) # in every such processor since 2008
endif()
if(SPRAGUE_SANITIZE)
  add_compile_options(-fsanitize=${SPRAGUE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SPRAGUE_SANITIZE})
  # Or each start of a program would relocate 12 MB of the sanitizers' tables.
  add_link_options($<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-no-pie>)
endif()
set(strict_warnings -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla)
if(CMAKE_C_COMPILER_ID MATCHES "Clang")
  # -Wconversion brings these rules of C++ with it. In C, an enumeration constant is an int.
  list(APPEND strict_warnings -Wno-enum-float-conversion -Wno-enum-enum-conversion)
endif()

# One library for each folder, linked to just those below it. scripts/lint checks the includes.
function(sprague_layer folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(FILTER sources EXCLUDE REGEX "_avx(2|512)\\.c$")
  endif()
  list(FILTER sources EXCLUDE REGEX "/jobs/cli/(main|program)\\.c$")
  add_library(spr_${folder} STATIC ${sources})
  target_include_directories(spr_${folder} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(spr_${folder} PRIVATE ${strict_warnings})
  target_link_libraries(spr_${folder} ${ARGN})
endfunction()

sprague_layer(base PUBLIC Threads::Threads sprague_xxhash)
sprague_layer(solver PUBLIC spr_base PRIVATE sprague_nauty m)
sprague_layer(mpi PUBLIC spr_base PRIVATE MPI::MPI_C PkgConfig::HWLOC m)
sprague_layer(partition PUBLIC spr_mpi spr_solver PRIVATE m)
sprague_layer(io PUBLIC spr_solver PRIVATE sprague_hdf5 sprague_deflate ZLIB::ZLIB Iconv::Iconv sprague_csv m)
sprague_layer(checker)
target_compile_definitions(spr_checker PRIVATE SPRAGUE_CHECK_AS_LIBRARY)
sprague_layer(jobs PUBLIC spr_partition spr_io spr_checker PRIVATE m)
target_compile_definitions(spr_jobs PUBLIC SPR_VERSION="${PROJECT_VERSION}")

add_custom_command(
  OUTPUT build_facts.c
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=build_facts.c -DTEMPLATE=${PROJECT_SOURCE_DIR}/slurm/job.sbatch
          -P ${PROJECT_SOURCE_DIR}/cmake/BuildFacts.cmake
  DEPENDS cmake/BuildFacts.cmake slurm/job.sbatch
  VERBATIM)
target_sources(spr_jobs PRIVATE build_facts.c)

# Only these files may use instructions that some processors lack; the program picks among them as it runs.
file(GLOB_RECURSE avx2_sources CONFIGURE_DEPENDS solver/*_avx2.c)
file(GLOB_RECURSE avx512_sources CONFIGURE_DEPENDS solver/*_avx512.c)
set_source_files_properties(${avx2_sources} PROPERTIES COMPILE_OPTIONS "-mavx2;-mbmi;-mbmi2")
set_source_files_properties(${avx512_sources} PROPERTIES COMPILE_OPTIONS "-mavx512bw;-mavx512vl;-mbmi;-mbmi2")

add_library(program OBJECT jobs/cli/program.c)
target_compile_options(program PRIVATE ${strict_warnings})
target_link_libraries(program PUBLIC spr_jobs)

# The program holds the library's code itself, and so runs wherever it is copied.
add_executable(sprague jobs/cli/main.c)
target_compile_options(sprague PRIVATE ${strict_warnings})
target_link_libraries(sprague PRIVATE program)

# The checker of certificates is one file, and links to nothing of sprague's.
add_executable(sprague-check checker/sprague_check.c)
target_compile_options(sprague-check PRIVATE ${strict_warnings})
add_dependencies(sprague sprague-check) # so that scripts/run builds both

include(GNUInstallDirs)
add_library(library SHARED)
target_link_libraries(library PRIVATE program)
target_link_options(library PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/packaging/exports.map)
target_include_directories(library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(library PROPERTIES OUTPUT_NAME sprague EXPORT_NAME sprague VERSION ${PROJECT_VERSION}
                                         SOVERSION ${PROJECT_VERSION_MAJOR})

include(cmake/Install.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SKBUILD OR (TARGET checks AND NOT SPRAGUE_SANITIZE AND NOT CMAKE_CROSSCOMPILING))
  add_subdirectory(python)
endif()

# bench/ compiles its baselines itself; this only tells clang-tidy how.
file(GLOB baselines CONFIGURE_DEPENDS bench/baselines/*.c)
add_library(baselines OBJECT EXCLUDE_FROM_ALL ${baselines})
target_link_libraries(baselines PRIVATE sprague_nauty)

# The whole program in virtual time. Its own files replace those of mpi/, and the linker sends these calls to it.
file(GLOB simulator_sources CONFIGURE_DEPENDS bench/simulator/*.c)
add_executable(simulator EXCLUDE_FROM_ALL ${simulator_sources})
target_compile_options(simulator PRIVATE ${strict_warnings} -fno-strict-aliasing)
target_link_libraries(simulator PRIVATE program)
foreach(call clock_gettime nanosleep sched_yield waitid waitpid spr_stop_check_poll spr_outbox_put
             pthread_create pthread_join pthread_mutex_lock pthread_mutex_trylock pthread_mutex_unlock pthread_cond_wait
             pthread_cond_timedwait pthread_cond_signal pthread_cond_broadcast)
  target_link_options(simulator PRIVATE LINKER:--wrap=${call})
endforeach()

# Users build each example by itself; this serves the tests and clang-tidy.
foreach(example chomp hackenbush incidence)
  add_executable(${example} EXCLUDE_FROM_ALL examples/${example}/${example}.c)
  target_compile_options(${example} PRIVATE ${strict_warnings})
  target_link_libraries(${example} PRIVATE library)
endforeach()
if(TARGET checks)
  add_subdirectory(tests/own)
  add_dependencies(checks hackenbush incidence)
endif()
