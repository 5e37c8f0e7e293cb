/* Any chip will do, since these programs are never run. */
MEMORY {
    FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 256K
    RAM (rwx) : ORIGIN = 0x20000000, LENGTH = 64K
}

ENTRY(reset)

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text .text.*) } > FLASH
    .list : { list_start = .; KEEP(*(.list)) } > FLASH
    .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } > FLASH
    .ARM.exidx : { *(.ARM.exidx .ARM.exidx.*) } > FLASH
    .ram_code : { KEEP(*(.ram_code)) } > RAM AT > FLASH
    .ram_constants : { KEEP(*(.ram_constants)) } > RAM AT > FLASH
    .data : { *(.data .data.* .sdata .sdata.*) } > RAM AT > FLASH
    .bss : { *(.bss .bss.* .sbss .sbss.*) } > RAM
}

stack_top = ORIGIN(RAM) + LENGTH(RAM);
