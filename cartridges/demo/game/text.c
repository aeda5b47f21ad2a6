/* The text box and the YES/NO choice. Words wrap to the screen's width, and \f starts a new page. */
#include "game.h"

#define ARROW '~'
#define CURSOR 0x7F

#define BOX_HEIGHT 6
#define BOX_ROW (SCREEN_ROWS - BOX_HEIGHT)
#define LINE_ROW(line) (BOX_ROW + 2 + 2 * (line))
#define TEXT_COLUMNS (SCREEN_COLUMNS - 3) /* The last column is the arrow's. */

#define CHOICE_WIDTH 6
#define CHOICE_HEIGHT 5
#define CHOICE_COLUMN (SCREEN_COLUMNS - CHOICE_WIDTH)
#define CHOICE_ROW (BOX_ROW - CHOICE_HEIGHT)
#define LABEL_ROW(is_no) (CHOICE_ROW + 1 + 2 * (is_no))

void print_at(uint8_t column, uint8_t row, const char *text) {
    while (*text) put_character(column++, row, *text++);
}

static void forget_text(void) {
    for (uint8_t line = 0; line < TEXT_LINES; line++)
        for (uint8_t column = 0; column < MAX_TEXT_COLUMNS; column++) game.text[line][column] = 0;
}

static uint8_t line_length(const char *text) {
    uint8_t fits = 0;
    for (uint8_t i = 0; i <= TEXT_COLUMNS; i++) {
        if (text[i] < ' ') return i;
        if (text[i] == ' ') fits = i;
    }
    return fits;
}

/* Returns the text that is left for later pages. */
static const char *print_page(const char *text) {
    forget_text();
    draw_box(0, BOX_ROW, SCREEN_COLUMNS, BOX_HEIGHT);
    for (uint8_t line = 0; line < TEXT_LINES; line++) {
        uint8_t length = line_length(text);
        for (uint8_t column = 0; column < length; column++) {
            next_frame();
            game.text[line][column] = *text;
            put_character(1 + column, LINE_ROW(line), *text++);
        }
        if (!*text || *text++ == '\f') break;
    }
    return text;
}

static void wait_for_reader(void) {
    game.mode = PAGE;
    do next_frame();
    while (!(pressed & (PAD_A | PAD_B)));
    game.mode = BUSY;
}

static void print_up_to_last_page(const char *text) {
    game.mode = BUSY;
    while (*(text = print_page(text))) {
        put_character(SCREEN_COLUMNS - 2, LINE_ROW(1), ARROW);
        wait_for_reader();
    }
}

static void close_text_box(void) {
    forget_text();
    erase_box(0, BOX_ROW, SCREEN_COLUMNS, BOX_HEIGHT);
}

void say(const char *text) {
    print_up_to_last_page(text);
    wait_for_reader();
    close_text_box();
}

static void move_cursor(bool to_no) {
    put_character(CHOICE_COLUMN + 1, LABEL_ROW(game.on_no), ' ');
    put_character(CHOICE_COLUMN + 1, LABEL_ROW(to_no), CURSOR);
    game.on_no = to_no;
}

/* B answers NO. */
bool ask(const char *question) {
    print_up_to_last_page(question);
    draw_box(CHOICE_COLUMN, CHOICE_ROW, CHOICE_WIDTH, CHOICE_HEIGHT);
    print_at(CHOICE_COLUMN + 2, LABEL_ROW(false), "YES");
    print_at(CHOICE_COLUMN + 2, LABEL_ROW(true), "NO");
    move_cursor(false);
    game.mode = CHOICE;
    do {
        next_frame();
        if (pressed & PAD_UP) move_cursor(false);
        if (pressed & (PAD_DOWN | PAD_B)) move_cursor(true);
    } while (!(pressed & (PAD_A | PAD_B)));
    game.mode = BUSY;
    erase_box(CHOICE_COLUMN, CHOICE_ROW, CHOICE_WIDTH, CHOICE_HEIGHT);
    close_text_box();
    return !game.on_no;
}
