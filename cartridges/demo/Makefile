# Builds both demo cartridges. Needs sdcc, gcc-arm-none-eabi, and a Python with Pillow and NumPy.
PYTHON ?= python3
BUILD ?= build
OUT ?= ../../src/linkcable/games/demo

GAME := $(notdir $(basename $(wildcard game/*.c)))
HEADERS := $(wildcard game/*.h) $(BUILD)/art.h
GB_CC = sdcc -msm83 --std-c11 --Werror -Igb -Igame -I$(BUILD)
GBA_CC = arm-none-eabi-gcc -mcpu=arm7tdmi -mthumb -std=c11 -O2 -Wall -Wextra -Werror -ffreestanding -nostdlib \
	-fno-toplevel-reorder -Igba -Igame -I$(BUILD)

all: gb gba
gb: $(OUT)/demo.gb
gba: $(OUT)/demo.gba
.PHONY: all gb gba

$(BUILD)/art.h: convert_art.py $(wildcard art/*.png)
	mkdir -p $(BUILD)
	"$(PYTHON)" convert_art.py art $(BUILD)
$(BUILD)/art.c: $(BUILD)/art.h ;

vpath %.c game gb
$(BUILD)/%.rel: %.c gb/platform.h $(HEADERS)
	$(GB_CC) -c -o $@ $<
$(BUILD)/art.rel: $(BUILD)/art.c $(HEADERS)
	$(GB_CC) -c -o $@ $<
$(BUILD)/start.rel: gb/start.s $(BUILD)/art.h
	sdasgb -o $@ $<

$(OUT)/demo.gb: $(patsubst %,$(BUILD)/%.rel,start hardware art $(GAME))
	$(GB_CC) --no-std-crt0 --code-loc 0x200 --data-loc 0xC100 -o $(BUILD)/demo.ihx $^
	makebin -Z -yN -yC -yj -yn LINKCABLE -yt 0x1B -ya 1 $(BUILD)/demo.ihx $@

$(OUT)/demo.gba: gba/start.s gba/hardware.c $(BUILD)/art.c $(GAME:%=game/%.c) gba/memory.ld gba/platform.h $(HEADERS)
	$(GBA_CC) -T gba/memory.ld -o $(BUILD)/demo.elf $(filter %.s %.c,$^) -lgcc
	arm-none-eabi-objcopy -O binary $(BUILD)/demo.elf $@
	chmod a-x $@
