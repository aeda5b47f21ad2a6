@ The cartridge's header, then power-on: clear the variables and run main.
	.section .header, "ax"
	.arm
	.global header
header:
	b start
	.space 156			@ No logo: emulators don't need one.
	.ascii "LINKCABLE\0\0\0"		@ Title
	.ascii "ZLCE00"			@ Game and maker codes
	.byte 0x96
	.space 10
	.byte 0x3E			@ Header checksum
	.space 2 + 0x40			@ mGBA would take a branch at 0xC0 for a multiboot program.

start:
	mov r0, #0x02000000
	add r1, r0, #0x100
	bl clear
	mov r0, #0x03000000
	ldr r1, =bss_end
	bl clear
	ldr r0, =main
	bx r0

clear:					@ From r0 up to r1.
	mov r2, #0
1:	cmp r0, r1
	strlo r2, [r0], #4
	blo 1b
	bx lr

	.pool
	.ascii "SRAM_V113"		@ Tells emulators and flash cartridges which save chip to supply.
	.balign 4
