/* What people and things say and do. */
#include "game.h"

static void talk_to_keeper(void) {
    if (game.progress.flags & LAMP_LIT) {
        say("KEEPER: Look at her shine! Thank you, PIP.");
    } else if (game.progress.flags & HAS_KEY) {
        say("KEEPER: The door is just north of here. Hurry!");
    } else if (ask("KEEPER: PIP! The storm blew out the beacon.\f"
                   "The ferry is due at 10, with 40 souls aboard.\f"
                   "My old knees can't manage the steps.\f"
                   "Will you light the lamp?")) {
        game.progress.flags |= HAS_KEY;
        say("PIP got the BRASS KEY!\fKEEPER: Good lamp, good luck!");
    } else {
        say("KEEPER: Then I'll wait. The ferry won't.");
    }
}

static void write_diary(void) {
    if (!ask("It's PIP's diary.\fSave the game?")) return;
    game.progress.flags |= WROTE_DIARY;
    save_progress();
    say("PIP wrote it all down.");
}

static void examine_lamp(void) {
    if (game.progress.flags & LAMP_LIT) say("The lamp burns bright.");
    else say("The lamp is cold.\fPress " SPARK_NAME " to strike a spark.");
}

void examine(char terrain) {
    switch (terrain) {
    case 'k': talk_to_keeper(); break;
    case 'd': write_diary(); break;
    case 'l': examine_lamp(); break;
    case 'c': say("BISCUIT is asleep. Prrr..."); break;
    case 's': say("GULL ISLAND\fWest: cottage. East: lighthouse."); break;
    case 'X': say("It's locked. The KEEPER has the key."); break;
    }
}

void strike_spark(void) {
    if (game.progress.flags & LAMP_LIT) return;
    game.progress.flags |= LAMP_LIT;
    show_room();
    save_progress();
    say("The beacon blazes!\fFar out at sea, a ferry toots.\fYou win! THE END");
}
