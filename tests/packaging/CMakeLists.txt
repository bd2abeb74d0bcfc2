cmake_minimum_required(VERSION 4.4)
project(consumer C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(GASSOC REQUIRED IMPORTED_TARGET gassoc>=1.0)

add_executable(consumer consumer.c)
target_link_libraries(consumer PRIVATE PkgConfig::GASSOC)
