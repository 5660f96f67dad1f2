cmake_minimum_required(VERSION 3.21)
project(incidence LANGUAGES C)

find_package(sprague REQUIRED)
add_executable(incidence incidence.c)
target_link_libraries(incidence PRIVATE sprague::sprague)
