/* The Game Boy Color. */
#include "hardware.h"

static __sfr __at(0x00) JOYPAD;
static __sfr __at(0x0F) INTERRUPT_FLAGS;
static __sfr __at(0x40) LCD_CONTROL;
static __sfr __at(0x41) LCD_STATUS;
static __sfr __at(0x42) SCROLL_Y;
static __sfr __at(0x43) SCROLL_X;
static __sfr __at(0x4F) VIDEO_BANK;
static __sfr __at(0x68) BACKGROUND_COLOUR_INDEX;
static __sfr __at(0x69) BACKGROUND_COLOUR;
static __sfr __at(0x6A) SPRITE_COLOUR_INDEX;
static __sfr __at(0x6B) SPRITE_COLOUR;
static __sfr __at(0xFF) INTERRUPT_ENABLE;

#define BATTERY_GATE (*(volatile uint8_t *)0x0000)
#define SPRITE_TILES ((volatile uint8_t *)0x8000)
#define BACKGROUND_TILES ((volatile uint8_t *)0x9000) /* A tile's number is a signed offset from here. */
#define BACKGROUND_MAP ((volatile uint8_t *)0x9800)
#define BATTERY ((volatile uint8_t *)0xA000)
#define SPRITES ((volatile uint8_t *)0xFE00)

#define LCD_ON_WITH_SPRITES 0x83
#define LCD_BUSY 0x02
#define VERTICAL_BLANK 0x01
#define AUTO_INCREMENT 0x80
#define READ_BUTTONS 0x10
#define READ_DIRECTIONS 0x20
#define BATTERY_OPEN 0x0A
#define ATTRIBUTE_BANK 0x08
#define ATTRIBUTE_MIRRORED 0x20
#define SPRITE_BYTES 160
#define SPRITE_ORIGIN_X 8
#define SPRITE_ORIGIN_Y 16

#define WAIT_FOR_VIDEO_MEMORY() while (LCD_STATUS & LCD_BUSY)

static void wait_for_vertical_blank(void) {
    INTERRUPT_FLAGS = 0;
    __asm__("ei\n halt\n nop\n di");
}

void hw_start(void) {
    INTERRUPT_ENABLE = VERTICAL_BLANK;
    wait_for_vertical_blank();
    LCD_CONTROL = 0;
    for (uint8_t i = 0; i < SPRITE_BYTES; i++) SPRITES[i] = 0;
    LCD_CONTROL = LCD_ON_WITH_SPRITES;
}

void hw_next_frame(int16_t camera_x, int16_t camera_y, uint8_t pose) {
    volatile uint8_t *sprite = SPRITES;
    wait_for_vertical_blank();
    SCROLL_X = camera_x;
    SCROLL_Y = camera_y;
    for (uint8_t quarter = 0; quarter < 4; quarter++) {
        *sprite++ = pose == HERO_HIDDEN ? 0 : SPRITE_ORIGIN_Y + HERO_Y + (quarter & 2) * 4;
        *sprite++ = SPRITE_ORIGIN_X + HERO_X + (quarter & 1) * 8;
        *sprite++ = pose * 4 + quarter;
        sprite++;
    }
}

static uint8_t read_four(uint8_t group) {
    JOYPAD = group;
    for (uint8_t settling = 0; settling < 3; settling++) (void)JOYPAD;
    return ~JOYPAD & 0x0F;
}

uint16_t hw_pad(void) {
    return read_four(READ_DIRECTIONS) << 4 | read_four(READ_BUTTONS);
}

static void copy_tile(volatile uint8_t *to, const uint8_t *tile) {
    for (uint8_t left = TILE_BYTES; left; left--) {
        uint8_t value = *tile++;
        WAIT_FOR_VIDEO_MEMORY();
        *to++ = value;
    }
}

void hw_set_tile(uint16_t number, const uint8_t *tile) {
    VIDEO_BANK = number >> 8;
    copy_tile(BACKGROUND_TILES + (int8_t)number * TILE_BYTES, tile);
    VIDEO_BANK = 0;
}

void hw_set_hero_tile(uint8_t number, const uint8_t *tile) {
    copy_tile(SPRITE_TILES + number * TILE_BYTES, tile);
}

void hw_set_cell(uint8_t column, uint8_t row, uint16_t cell) {
    volatile uint8_t *entry = BACKGROUND_MAP + row * BACKGROUND_CELLS + column;
    uint8_t attributes = cell >> CELL_PALETTE_SHIFT;
    if ((cell & CELL_TILE) >> 8) attributes |= ATTRIBUTE_BANK;
    if (cell & CELL_MIRRORED) attributes |= ATTRIBUTE_MIRRORED;
    VIDEO_BANK = 1;
    WAIT_FOR_VIDEO_MEMORY();
    *entry = attributes;
    VIDEO_BANK = 0;
    WAIT_FOR_VIDEO_MEMORY();
    *entry = cell;
}

void hw_set_colours(const uint16_t *colours) {
    const uint8_t *bytes = (const uint8_t *)colours;
    BACKGROUND_COLOUR_INDEX = AUTO_INCREMENT;
    SPRITE_COLOUR_INDEX = AUTO_INCREMENT;
    for (uint8_t left = 8 * 4 * 2; left; left--) {
        WAIT_FOR_VIDEO_MEMORY();
        BACKGROUND_COLOUR = *bytes++;
    }
    for (uint8_t left = 4 * 2; left; left--) {
        WAIT_FOR_VIDEO_MEMORY();
        SPRITE_COLOUR = *bytes++;
    }
}

uint8_t hw_read_battery(uint8_t offset) {
    BATTERY_GATE = BATTERY_OPEN;
    uint8_t value = BATTERY[offset];
    BATTERY_GATE = 0;
    return value;
}

void hw_write_battery(uint8_t offset, uint8_t value) {
    BATTERY_GATE = BATTERY_OPEN;
    BATTERY[offset] = value;
    BATTERY_GATE = 0;
}
