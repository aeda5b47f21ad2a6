/* The rooms, and the doors between them. */
#include "art.h"
#include "game.h"

/* . floor   # wall   ~ sea   C to the cottage   L to the lighthouse   I to the island   X locked door
   d diary   c cat    s sign  k keeper           l lamp */
static const struct {
    char tag[10]; /* linkcable's profile finds the rooms by it. */
    char terrain[LIGHTHOUSE + 1][ROOM_TILES][ROOM_TILES + 1];
} rooms = {"THE ROOMS", {
    {
        "############",
        "############",
        "##.d...#####",
        "##.......###",
        "#.....c..###",
        "#........###",
        "#.......####",
        "####I#######",
        "############",
        "############",
        "############",
        "############",
    },
    {
        "~~~~~~~~~~~~",
        "~~~~~~####~~",
        "~##~~..####~",
        "~###...###.~",
        "~###.#.#L#.~",
        "~#C#.......~",
        "~....s...k.~",
        "~..........~",
        "~#.....#...~",
        "~~#...~~..#~",
        "~~~..~~~~~~~",
        "~~~~~~~~~~~~",
    },
    {
        "############",
        "############",
        "##..#...####",
        "##..l...####",
        "#.......####",
        "#.......####",
        "#......#####",
        "#......#####",
        "####I#######",
        "############",
        "############",
        "############",
    },
}};

static const uint16_t *const scenes[][2] = {
    {cottage_cells, cottage_cells},
    {island_cells, island_lit_cells},
    {lighthouse_cells, lighthouse_lit_cells},
};

void show_room(void) {
    show_scene(scenes[game.progress.room][game.progress.flags & LAMP_LIT ? 1 : 0]);
}

char terrain_at(uint8_t x, uint8_t y) {
    char terrain = x < ROOM_TILES && y < ROOM_TILES ? rooms.terrain[game.progress.room][y][x] : '#';
    return terrain == 'L' && !(game.progress.flags & HAS_KEY) ? 'X' : terrain;
}

bool is_door(char terrain) {
    return terrain == 'C' || terrain == 'L' || terrain == 'I';
}

static void arrive(uint8_t room, uint8_t x, uint8_t y) {
    game.progress.room = room;
    game.progress.x = x;
    game.progress.y = y;
}

void take_door(char door) {
    if (door == 'C') arrive(COTTAGE, 4, 6);
    else if (door == 'L') arrive(LIGHTHOUSE, 4, 7);
    else if (game.progress.room == COTTAGE) arrive(ISLAND, 2, 6);
    else arrive(ISLAND, 8, 5);
}
