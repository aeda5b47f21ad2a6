ENTRY(header)

SECTIONS {
    .text 0x08000000 : { *(.header) *(.text*) *(.rodata*) . = ALIGN(4); }
    .bss 0x03000000 (NOLOAD) : { *(.bss*) . = ALIGN(4); bss_end = .; }
    .data : { *(.data*) }
    ASSERT(SIZEOF(.data) == 0, "start.s copies no initialised variables")
}
