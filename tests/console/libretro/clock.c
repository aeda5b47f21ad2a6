/* A cartridge that copies its clock to the start of work RAM, for ever: year, month, day, weekday, h, min, s in BCD. */
#include <stdint.h>

#define PINS (*(volatile uint16_t *)0x080000C4)
#define OUTPUTS (*(volatile uint16_t *)0x080000C6)
#define READABLE (*(volatile uint16_t *)0x080000C8)
#define READING ((volatile uint8_t *)0x02000000)
#define READ_DATE_AND_TIME 0x65

enum { TICK = 1, DATA = 2, SELECT = 4 };

static uint8_t read_byte(void) {
    uint8_t value = 0;
    for (int bit = 0; bit < 8; bit++) {
        PINS = SELECT;
        PINS = SELECT | TICK;
        if (PINS & DATA) value |= 1 << bit;
    }
    return value;
}

int main(void) {
    READABLE = 1;
    for (;;) {
        OUTPUTS = SELECT | DATA | TICK;
        PINS = TICK;
        PINS = SELECT | TICK;
        for (int bit = 7; bit >= 0; bit--) {
            int data = READ_DATE_AND_TIME >> bit & 1 ? DATA : 0;
            PINS = SELECT | data;
            PINS = SELECT | data | TICK;
        }
        OUTPUTS = SELECT | TICK;
        for (int i = 0; i < 7; i++) READING[i] = read_byte();
        *(volatile uint16_t *)0x04000004 = 8; /* Sleep until the vertical blank. */
        *(volatile uint32_t *)0x04000200 = 0x00010001;
        __asm__ volatile("swi 2" ::: "r0", "r1", "r2", "r3", "memory");
    }
}
