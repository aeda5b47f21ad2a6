/* All that the game asks of a console. gb/ and gba/ each supply it, with a platform.h for the constants. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum { PAD_A = 1, PAD_B = 2, PAD_SELECT = 4, PAD_START = 8, PAD_RIGHT = 16, PAD_LEFT = 32, PAD_UP = 64, PAD_DOWN = 128 };
enum { PAD_R = 256, PAD_L = 512 };

#include "platform.h"

/* A cell of the background is a tile's number, a mirror bit and a palette's number. */
#define CELL_TILE 0x01FF
#define CELL_MIRRORED 0x0400
#define CELL_PALETTE_SHIFT 12

/* A tile is 8x8 pixels of two bits, in the Game Boy's format. */
#define TILE_BYTES 16
#define HERO_HIDDEN 0xFF

void hw_start(void);

/* Waits for the end of the frame, then scrolls to the camera and shows one of the hero's poses at HERO_X, HERO_Y. */
void hw_next_frame(int16_t camera_x, int16_t camera_y, uint8_t pose);

uint16_t hw_pad(void);
void hw_set_tile(uint16_t number, const uint8_t *tile);
void hw_set_hero_tile(uint8_t number, const uint8_t *tile);

/* The background wraps round after BACKGROUND_CELLS in both directions. */
void hw_set_cell(uint8_t column, uint8_t row, uint16_t cell);

/* Eight palettes of four colours for the background, then the hero's. */
void hw_set_colours(const uint16_t *colours);

uint8_t hw_read_battery(uint8_t offset);
void hw_write_battery(uint8_t offset, uint8_t value);
