; Power-on: clear work RAM, then run main. makebin fills in the header.
	.module start
	.globl _main
	.area _HEADER (ABS)

	.org 0x40			; The vertical blank only ends a halt.
	reti

	.org 0x100
	nop
	jp start
	.db 0xCE, 0xED, 0x66, 0x66	; Desktop mGBA needs these four bytes of the logo field, and no more.

	.org 0x150
start:
	di
	ld sp, #0xE000
	ld hl, #0xC000
clear:
	xor a
	ld (hl+), a
	ld a, h
	cp #0xE0
	jr nz, clear
	jp _main

; The linker places areas in the order in which it meets them.
	.area _CODE
	.area _HOME
	.area _DATA
