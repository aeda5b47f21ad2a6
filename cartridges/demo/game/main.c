/* The title screen, and walking. */
#include "art.h"
#include "game.h"

#define TURN_FRAMES 8
#define POSES_PER_FACING 3
#define TITLE_CENTRE_X 96
#define TITLE_CENTRE_Y 88

static const int8_t step_x[] = {0, 0, -1, 1};
static const int8_t step_y[] = {1, -1, 0, 0};
static const uint8_t facing_buttons[] = {PAD_DOWN, PAD_UP, PAD_LEFT, PAD_RIGHT};
static bool left_foot;

static void stand(void) {
    hero_pose = game.progress.facing * POSES_PER_FACING;
}

static void stride(void) {
    left_foot = !left_foot;
    hero_pose = game.progress.facing * POSES_PER_FACING + 1 + left_foot;
}

static char terrain_ahead(void) {
    uint8_t facing = game.progress.facing;
    return terrain_at(game.progress.x + step_x[facing], game.progress.y + step_y[facing]);
}

static void enter_room(void) {
    camera_x = game.progress.x * TILE_PIXELS - HERO_X;
    camera_y = game.progress.y * TILE_PIXELS - HERO_Y;
    stand();
    show_room();
    fade(true);
}

/* Ends one frame early: the main loop shows the last pixel, so that a held button walks on without a hitch. */
static void step(void) {
    char terrain = terrain_ahead();
    bool moves = terrain == '.' || is_door(terrain);
    int8_t dx = moves ? step_x[game.progress.facing] : 0, dy = moves ? step_y[game.progress.facing] : 0;
    stride();
    for (uint8_t pixel = 0; pixel < TILE_PIXELS; pixel++) {
        if (pixel) next_frame();
        if (pixel == TILE_PIXELS / 2) stand();
        camera_x += dx;
        camera_y += dy;
    }
    game.progress.x += dx;
    game.progress.y += dy;
    if (is_door(terrain)) {
        fade(false);
        take_door(terrain);
        wait_frames(12);
        enter_room();
    }
}

/* As in Pokemon, a tap in a new direction only turns the hero. */
static void move(uint8_t facing) {
    game.mode = BUSY;
    if (facing == game.progress.facing) {
        if (terrain_ahead() == 'X') examine('X');
        else step();
        return;
    }
    game.progress.facing = facing;
    stride();
    wait_frames(TURN_FRAMES - 1);
    stand();
}

static void obey_pad(void) {
    if (pressed & PAD_A) {
        examine(terrain_ahead());
    } else if ((game.held & SPARK_BUTTONS) == SPARK_BUTTONS && terrain_ahead() == 'l') {
        game.mode = BUSY;
        strike_spark();
    } else {
        for (uint8_t facing = DOWN; facing <= RIGHT; facing++)
            if (game.held & facing_buttons[facing]) {
                move(facing);
                break;
            }
    }
}

static void new_game(void) {
    game.progress.room = COTTAGE;
    game.progress.x = 2;
    game.progress.y = 3;
    game.progress.facing = DOWN;
    game.progress.flags = 0;
}

static void title_screen(void) {
    bool has_save = load_progress();
    hero_pose = HERO_HIDDEN;
    camera_x = TITLE_CENTRE_X - SCREEN_COLUMNS * 4;
    camera_y = TITLE_CENTRE_Y - SCREEN_ROWS * 4;
    show_scene(title_cells);
    draw_box(SCREEN_COLUMNS / 2 - 7, SCREEN_ROWS / 2 + 6, 14, 3);
    print_at(SCREEN_COLUMNS / 2 - 6, SCREEN_ROWS / 2 + 7, "PRESS START!");
    fade(true);
    game.mode = TITLE;
    do next_frame();
    while (!(pressed & PAD_START));
    game.mode = BUSY;
    if (!has_save || !ask("Go on from the saved game?")) new_game();
    fade(false);
    wait_frames(12);
}

int main(void) {
    hw_start();
    hw_set_colours(fade_colours);
    load_tiles();
    title_screen();
    game.playing = true;
    enter_room();
    for (;;) {
        game.mode = WALKING;
        next_frame();
        obey_pad();
    }
}
