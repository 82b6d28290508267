find_package(Eigen3 5 REQUIRED NO_MODULE)
find_package(nlohmann_json 3.12 REQUIRED)
find_package(FastFloat REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(deltaflow STATIC ${sources})
add_library(deltaflow::deltaflow ALIAS deltaflow)

target_compile_features(deltaflow PUBLIC cxx_std_23)
target_include_directories(deltaflow PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(deltaflow PUBLIC Eigen3::Eigen nlohmann_json::nlohmann_json PRIVATE FastFloat::fast_float)

if(EMSCRIPTEN)
  # Eigen has no WebAssembly back end, so it vectorises through Emscripten's SSE headers.
  # No fused multiply-add: the same seed must give the same bits in every browser.
  target_compile_options(deltaflow PUBLIC -msimd128 -msse4.2 -ffp-contract=off -fwasm-exceptions)
  target_compile_definitions(deltaflow PUBLIC JSON_NO_IO EIGEN_NO_IO)

  # The page downloads it all, so most of it is built for size. The linker optimises across files too. It is not
  # given -flto itself, which would spend minutes on rebuilding the system libraries.
  target_compile_options(deltaflow PUBLIC -Oz -flto)
  # The arithmetic is built for speed. Eigen has vectorised it already: the compiler would only add copies of each loop.
  file(GLOB arithmetic CONFIGURE_DEPENDS network/*.cpp training/optimiser.cpp training/batches.cpp training/overflow.cpp)
  list(FILTER arithmetic EXCLUDE REGEX "/(shape|initialiser).cpp$")
  # So is the code that runs once for every cell of a file.
  set(parsers table/cells.cpp table/date.cpp table/number.cpp table/text.cpp)
  set_source_files_properties(${arithmetic} ${parsers} PROPERTIES
    COMPILE_OPTIONS "-O2;-fno-lto;-fno-vectorize;-fno-slp-vectorize;-fno-unroll-loops")
else()
  # Lets the compiler fuse the product's multiplications and additions, where the processor can.
  set_source_files_properties(network/product.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)
endif()
