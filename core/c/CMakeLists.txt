# Take this with `add_subdirectory`, and link `sidestep::sidestep`. docs/c.md is the guide.
cmake_minimum_required(VERSION 3.21)
project(sidestep LANGUAGES C)

set(SIDESTEP_RUST_TARGET "" CACHE STRING
    "The Rust target to build Sidestep for, such as thumbv7em-none-eabihf. Empty means the host.")
option(SIDESTEP_OPTIMIZE_FOR_SIZE "Less flash for Minefield, but slower in crowds" OFF)
find_program(SIDESTEP_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)

set(cargo_folder "${CMAKE_CURRENT_BINARY_DIR}/cargo")
cmake_path(APPEND cargo_folder ${SIDESTEP_RUST_TARGET} release libsidestep.a OUTPUT_VARIABLE library)

# This runs in every build, since only Cargo knows whether the library is up to date.
add_custom_target(sidestep_cargo
    COMMAND "${SIDESTEP_CARGO}" build --release --locked --target-dir "${cargo_folder}"
        "$<$<BOOL:${SIDESTEP_RUST_TARGET}>:--target=${SIDESTEP_RUST_TARGET}>"
        "$<$<BOOL:${SIDESTEP_OPTIMIZE_FOR_SIZE}>:--features=optimize-for-size>"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    BYPRODUCTS "${library}"
    COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)

add_library(sidestep::sidestep STATIC IMPORTED GLOBAL)
add_dependencies(sidestep::sidestep sidestep_cargo)
set_target_properties(sidestep::sidestep PROPERTIES IMPORTED_LOCATION "${library}")
target_include_directories(sidestep::sidestep INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")
# The three problems are in one object file, so the linker must drop the unused ones by section.
target_link_options(sidestep::sidestep INTERFACE
    "LINKER:$<IF:$<PLATFORM_ID:Darwin>,-dead_strip,--gc-sections>")
# Rust's objects say that the stack is not executable, and ld warns that a bare-metal gcc's do not.
if(SIDESTEP_RUST_TARGET MATCHES "-none-")
    target_link_options(sidestep::sidestep INTERFACE "LINKER:-z,noexecstack")
endif()
