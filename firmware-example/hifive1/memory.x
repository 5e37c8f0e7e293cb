/* Flash starts after the 4 MiB that the boot loader owns. flip-link's images do not boot on
   RISC-V, so the stack is put first by hand: an overflow leaves RAM and faults. */
MEMORY
{
  FLASH : ORIGIN = 0x20400000, LENGTH = 12M
  STACK : ORIGIN = 0x80000000, LENGTH = 0x1200
  DATA  : ORIGIN = 0x80001200, LENGTH = 16K - 0x1200
}

INCLUDE device.x

REGION_ALIAS("REGION_TEXT", FLASH);
REGION_ALIAS("REGION_RODATA", FLASH);
REGION_ALIAS("REGION_DATA", DATA);
REGION_ALIAS("REGION_BSS", DATA);
REGION_ALIAS("REGION_HEAP", DATA);
REGION_ALIAS("REGION_STACK", STACK);

_stack_end = ORIGIN(STACK);
