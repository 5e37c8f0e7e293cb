/* A build is known by the hash of .text and .rodata, but defmt keeps its strings in the symbol table,
   which is never flashed. So this puts the linker's own hash of the whole ELF file, which needs
   `--build-id`, into .rodata. The rest of the section is as cortex-m-rt and riscv-rt have it. Its
   bounds are given again, since those in sidestep-sections.x belong to the section that it replaces. */
OVERWRITE_SECTIONS
{
  .rodata : ALIGN(4)
  {
    __srodata = .;
    _sidestep_rodata_start = .;
    KEEP(*(.note.gnu.build-id));
    *(.srodata .srodata.*);
    *(.rodata .rodata.*);
    . = ALIGN(4);
    __erodata = .;
    _sidestep_rodata_end = .;
  } > FLASH
}
