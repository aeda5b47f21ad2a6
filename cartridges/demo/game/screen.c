/* The frame loop, and drawing. Columns and rows count cells from the screen's top left. */
#include "art.h"
#include "game.h"

#define SCENE_CELLS (ROOM_TILES * 2)
#define TAG_BYTES 8
#define ANIMATION_FRAMES 32

int16_t camera_x, camera_y;
uint8_t hero_pose;
uint16_t pressed;
static const uint16_t *scene;

/* A character's tile has its ASCII code as its number. */
static void load_font(void) {
    const uint8_t *rows = tagged_font + TAG_BYTES;
    uint8_t tile[TILE_BYTES];
    for (uint8_t code = ' '; code < FIRST_PICTURE_TILE; code++) {
        for (uint8_t i = 0; i < TILE_BYTES; i += 2) tile[i] = tile[i + 1] = *rows++;
        hw_set_tile(code, tile);
    }
}

void load_tiles(void) {
    load_font();
    for (uint16_t i = 0; i < PICTURE_TILES; i++) hw_set_tile(FIRST_PICTURE_TILE + i, picture_tiles + i * TILE_BYTES);
    for (uint8_t i = 0; i < MOVING_TILES; i++) hw_set_tile(i, moving_tiles + i * TILE_BYTES);
    for (uint8_t i = 0; i < HERO_TILES; i++) hw_set_hero_tile(i, tagged_hero + TAG_BYTES + i * TILE_BYTES);
}

/* The waves and flowers, one tile to a frame. */
static void animate(void) {
    uint8_t tile = game.frames % ANIMATION_FRAMES;
    uint8_t first = game.frames & ANIMATION_FRAMES ? MOVING_TILES : 0;
    if (tile < MOVING_TILES) hw_set_tile(tile, moving_tiles + (first + tile) * TILE_BYTES);
}

static void read_pad(void) {
    uint16_t held = hw_pad();
    pressed = held & ~game.held;
    if (held) game.hold_frames = held == game.held ? game.hold_frames + 1 : 1;
    game.held = held;
}

void next_frame(void) {
    hw_next_frame(camera_x, camera_y, hero_pose);
    game.frames++;
    animate();
    read_pad();
}

void wait_frames(uint8_t frames) {
    while (frames--) next_frame();
}

void fade(bool in) {
    for (uint8_t step = 1; step <= FADE_STEPS; step++) {
        wait_frames(4);
        hw_set_colours(fade_colours + (in ? step : FADE_STEPS - step) * COLOURS);
    }
}

/* Beyond its edges, a scene repeats its top left tile. */
static void draw_scene_cell(uint8_t x, uint8_t y) {
    bool inside = x < SCENE_CELLS && y < SCENE_CELLS;
    hw_set_cell(x, y, inside ? scene[y * SCENE_CELLS + x] : scene[(y & 1) * SCENE_CELLS + (x & 1)]);
}

void show_scene(const uint16_t *cells) {
    scene = cells;
    for (uint8_t y = 0; y < BACKGROUND_CELLS; y++)
        for (uint8_t x = 0; x < BACKGROUND_CELLS; x++) draw_scene_cell(x, y);
}

static uint8_t under_camera(int16_t camera, uint8_t offset) {
    return ((uint16_t)camera / 8 + offset) % BACKGROUND_CELLS;
}

void put_character(uint8_t column, uint8_t row, char character) {
    hw_set_cell(under_camera(camera_x, column), under_camera(camera_y, row), character);
}

/* Which third of the frame's picture a cell comes from. */
static uint8_t third(uint8_t offset, uint8_t length) {
    return offset == 0 ? 0 : offset == length - 1 ? 2 : 1;
}

void draw_box(uint8_t column, uint8_t row, uint8_t width, uint8_t height) {
    for (uint8_t y = 0; y < height; y++) {
        const uint16_t *cells = frame_cells + third(y, height) * 3;
        uint8_t scene_y = under_camera(camera_y, row + y);
        for (uint8_t x = 0; x < width; x++)
            hw_set_cell(under_camera(camera_x, column + x), scene_y, cells[third(x, width)]);
    }
}

void erase_box(uint8_t column, uint8_t row, uint8_t width, uint8_t height) {
    for (uint8_t y = 0; y < height; y++) {
        uint8_t scene_y = under_camera(camera_y, row + y);
        for (uint8_t x = 0; x < width; x++) draw_scene_cell(under_camera(camera_x, column + x), scene_y);
    }
}
