cmake_minimum_required(VERSION 3.25)
project(deltaflow VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_EXTENSIONS OFF)

option(DELTAFLOW_TESTS "Build the engine's tests" ${PROJECT_IS_TOP_LEVEL})

add_subdirectory(engine)
if(EMSCRIPTEN)
  add_subdirectory(bindings/embind)
elseif(DELTAFLOW_TESTS)
  enable_testing()
  add_subdirectory(tests/engine)
  add_subdirectory(tests/bench/native)
endif()
