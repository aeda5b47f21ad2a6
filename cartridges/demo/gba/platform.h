#pragma once

#define GAME_ADDRESS 0x02000000
#define SCREEN_COLUMNS 30
#define SCREEN_ROWS 20
#define BACKGROUND_CELLS 64
#define HERO_X 112
#define HERO_Y 72
#define SPARK_BUTTONS (PAD_L | PAD_R)
#define SPARK_NAME "L+R"
