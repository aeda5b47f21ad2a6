/* The Game Boy Advance. */
#include "hardware.h"

#define REGISTER(offset) (*(volatile uint16_t *)(0x04000000 + (offset)))
#define DISPLAY_CONTROL REGISTER(0x000)
#define DISPLAY_STATUS REGISTER(0x004)
#define BACKGROUND_CONTROL REGISTER(0x008)
#define SCROLL_X REGISTER(0x010)
#define SCROLL_Y REGISTER(0x012)
#define KEYS REGISTER(0x130)
#define INTERRUPT_ENABLE REGISTER(0x200)
#define INTERRUPT_FLAGS REGISTER(0x202)

#define BACKGROUND_COLOURS ((volatile uint16_t *)0x05000000)
#define SPRITE_COLOURS ((volatile uint16_t *)0x05000200)
#define BACKGROUND_TILES ((volatile uint32_t *)0x06000000)
#define BACKGROUND_MAP ((volatile uint16_t *)0x06008000)
#define SPRITE_TILES ((volatile uint32_t *)0x06010000)
#define SPRITES ((volatile uint16_t *)0x07000000)
#define BATTERY ((volatile uint8_t *)0x0E000000)

#define BACKGROUND_AND_SPRITES 0x1140
#define LARGE_MAP_AT_BLOCK_16 0xD000
#define SIGNAL_VERTICAL_BLANK 0x0008
#define VERTICAL_BLANK 0x0001
#define ALL_KEYS 0x03FF
#define SPRITE_COUNT 128
#define SPRITE_OFF 0x0200
#define SPRITE_16_PIXELS 0x4000

void hw_start(void) {
    for (int i = 0; i < SPRITE_COUNT; i++) SPRITES[i * 4] = SPRITE_OFF;
    BACKGROUND_CONTROL = LARGE_MAP_AT_BLOCK_16;
    DISPLAY_STATUS = SIGNAL_VERTICAL_BLANK;
    INTERRUPT_ENABLE = VERTICAL_BLANK;
    DISPLAY_CONTROL = BACKGROUND_AND_SPRITES;
}

void hw_next_frame(int16_t camera_x, int16_t camera_y, uint8_t pose) {
    INTERRUPT_FLAGS = VERTICAL_BLANK;
    __asm__ volatile("swi 2" ::: "r0", "r1", "r2", "r3", "memory"); /* Halt until an enabled flag is up. */
    SCROLL_X = camera_x;
    SCROLL_Y = camera_y;
    SPRITES[0] = pose == HERO_HIDDEN ? SPRITE_OFF : HERO_Y;
    SPRITES[1] = SPRITE_16_PIXELS | HERO_X;
    SPRITES[2] = pose * 4;
}

uint16_t hw_pad(void) {
    return ~KEYS & ALL_KEYS;
}

/* Widens two bits a pixel to four. */
static void copy_tile(volatile uint32_t *to, const uint8_t *tile) {
    for (int row = 0; row < 8; row++, tile += 2) {
        uint32_t pixels = 0;
        for (int bit = 0; bit < 8; bit++) pixels = pixels << 4 | (tile[0] >> bit & 1) | (tile[1] >> bit & 1) << 1;
        to[row] = pixels;
    }
}

void hw_set_tile(uint16_t number, const uint8_t *tile) {
    volatile uint32_t *rows = BACKGROUND_TILES + number * 8;
    uint32_t widened[8];
    copy_tile(widened, tile);
    /* Colour 0 is transparent here, so a background's colours are 4 to 7. */
    for (int row = 0; row < 8; row++) rows[row] = widened[row] | 0x44444444;
}

void hw_set_hero_tile(uint8_t number, const uint8_t *tile) {
    copy_tile(SPRITE_TILES + number * 8, tile);
}

/* The map is four blocks of 32x32 cells. */
void hw_set_cell(uint8_t column, uint8_t row, uint16_t cell) {
    int block = row / 32 * 2 + column / 32;
    BACKGROUND_MAP[(block * 32 + row % 32) * 32 + column % 32] = cell;
}

void hw_set_colours(const uint16_t *colours) {
    for (int palette = 0; palette < 8; palette++)
        for (int shade = 0; shade < 4; shade++) BACKGROUND_COLOURS[palette * 16 + 4 + shade] = *colours++;
    for (int shade = 0; shade < 4; shade++) SPRITE_COLOURS[shade] = *colours++;
}

uint8_t hw_read_battery(uint8_t offset) {
    return BATTERY[offset];
}

void hw_write_battery(uint8_t offset, uint8_t value) {
    BATTERY[offset] = value;
}
