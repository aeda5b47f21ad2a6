/* BEACON: relight the island's lighthouse. */
#pragma once
#include "hardware.h"

#define ROOM_TILES 12
#define TILE_PIXELS 16
#define TEXT_LINES 2
#define MAX_TEXT_COLUMNS 28

/* What the game waits for. */
enum Mode { BUSY, TITLE, WALKING, PAGE, CHOICE };
enum Room { COTTAGE, ISLAND, LIGHTHOUSE };
enum Facing { DOWN, UP, LEFT, RIGHT };
enum Flag { HAS_KEY = 1, LAMP_LIT = 2, WROTE_DIARY = 4 };

/* What the battery keeps. */
typedef struct {
    uint8_t room, x, y, facing, flags;
} Progress;

/* At a fixed address and laid out alike on both consoles, for linkcable's profile and tests to read. */
typedef struct {
    uint16_t frames;
    uint16_t held;
    uint16_t hold_frames; /* How long the latest combination of buttons has been held, or was. */
    uint8_t mode;
    uint8_t on_no; /* Where a choice's cursor is. */
    uint8_t playing; /* Past the title screen. */
    Progress progress;
    char text[TEXT_LINES][MAX_TEXT_COLUMNS];
} Game;

#define game (*(Game *)GAME_ADDRESS)

/* screen.c */
extern int16_t camera_x, camera_y;
extern uint8_t hero_pose;
extern uint16_t pressed;
void load_tiles(void);
void next_frame(void);
void wait_frames(uint8_t frames);
void fade(bool in);
void show_scene(const uint16_t *cells);
void put_character(uint8_t column, uint8_t row, char character);
void draw_box(uint8_t column, uint8_t row, uint8_t width, uint8_t height);
void erase_box(uint8_t column, uint8_t row, uint8_t width, uint8_t height);

/* text.c */
void print_at(uint8_t column, uint8_t row, const char *text);
void say(const char *text);
bool ask(const char *question);

/* rooms.c */
void show_room(void);
char terrain_at(uint8_t x, uint8_t y);
void take_door(char door);
bool is_door(char terrain);

/* story.c */
void examine(char terrain);
void strike_spark(void);

/* battery.c */
void save_progress(void);
bool load_progress(void);
