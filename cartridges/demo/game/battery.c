/* The battery save: the progress, then a checksum. */
#include "game.h"

#define CHECKSUM_SEED 0x5A /* So that blank memory, all 0x00 or all 0xFF, is no save. */

void save_progress(void) {
    const uint8_t *bytes = (const uint8_t *)&game.progress;
    uint8_t checksum = CHECKSUM_SEED;
    for (uint8_t i = 0; i < sizeof(Progress); i++) {
        hw_write_battery(i, bytes[i]);
        checksum += bytes[i];
    }
    hw_write_battery(sizeof(Progress), checksum);
}

/* When there is no good save, the progress is left as rubbish. */
bool load_progress(void) {
    Progress *progress = &game.progress;
    uint8_t checksum = CHECKSUM_SEED;
    for (uint8_t i = 0; i < sizeof(Progress); i++) checksum += ((uint8_t *)progress)[i] = hw_read_battery(i);
    return checksum == hw_read_battery(sizeof(Progress)) && progress->room <= LIGHTHOUSE &&
           progress->x < ROOM_TILES && progress->y < ROOM_TILES && progress->facing <= RIGHT;
}
