cmake_minimum_required(VERSION 3.21)
project(chomp LANGUAGES C)

find_package(sprague REQUIRED)
add_executable(chomp chomp.c)
target_link_libraries(chomp PRIVATE sprague::sprague)
