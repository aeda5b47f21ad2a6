"""What the game waits for, told from its main callback, its tasks, its script and the battle's controllers."""

import struct
from collections.abc import Callable, Collection, Mapping
from enum import Enum, auto

from linkcable.games.pokemon.gen3.battles import ACTION_MENUS, MOVE_MENUS, TARGET_MENU
from linkcable.games.pokemon.gen3.cartridge.bus import Bus, Task
from linkcable.games.pokemon.gen3.controls import pokenav
from linkcable.games.pokemon.gen3.controls.plain_menu import read_plain_menu
from linkcable.games.pokemon.gen3.controls.windows import Windows
from linkcable.games.pokemon.gen3.memory import Gen3Memory


class Wait(Enum):
    FREE = auto()
    TITLE = auto()
    RECAP = auto()
    PAGE = auto()
    NOTICE = auto()
    """A message that appeared all at once, and that a press closes."""
    SHEET = auto()
    """The same for a whole screen."""
    MENU = auto()
    """The game's plain menu, with a triangle for a cursor."""
    LIST = auto()
    PARTY = auto()
    MAIN_MENU = auto()
    ACTION = auto()
    MOVE = auto()
    TARGET = auto()
    BATTLE_QUESTION = auto()
    FORGET = auto()
    QUANTITY = auto()
    NAME = auto()
    CLOCK = auto()
    STARTER = auto()
    FLY = auto()
    OPTIONS = auto()
    BOX = auto()
    WHICH_BOX = auto()
    POKENAV = auto()
    SCREEN = auto()
    """One that the profile doesn't know."""


QUANTITY_TASKS = {
    **dict.fromkeys(
        (
            *("Task_ChooseHowManyToToss", "Task_SellHowManyDialogueHandleInput", "Task_ChooseHowManyToDeposit"),
            *("Task_SelectQuantityToToss", "Task_SelectQuantityToSell", "Task_SelectQuantityToDeposit"),
            *("Task_QuantitySelect_HandleInput", "Task_Toss_SelectMultiple", "Task_Sell_SelectMultiple"),
            "Task_ItemPcHandleWithdrawMultiple",
        ),
        8,
    ),
    "Task_BuyHowManyDialogueHandleInput": 1,
    "ItemStorage_HandleQuantityRolling": 2,
}
"""Each with the variable that holds the number."""
BAG_TASK, SHOP_TASK = "Task_BagMenu_HandleInput", "Task_BuyMenu"
CASE_TASKS = {"Task_HandleListInput@tm_case": 3, "Task_BerryPouchMain": 4}
"""The lists that FireRed and LeafGreen open from a key item, each with its pocket."""
STORED_ITEMS_TASKS = ("ItemStorage_ProcessInput", "Task_ItemPcMain")
MAIN_MENU_TASKS = ("Task_HandleMainMenuInput", "Task_HandleMenuInput")
LEAVING_THE_BOXES = ("Cb_OnBPressed", "Task_OnBPressed")
EVOLUTION = "Task_EvolutionScene"

_BY_TASK: Mapping[Wait, Collection[str]] = {
    Wait.QUANTITY: QUANTITY_TASKS,
    Wait.LIST: (
        *(BAG_TASK, SHOP_TASK, *CASE_TASKS, *STORED_ITEMS_TASKS, "Mailbox_ProcessInput", "Task_MailboxPcHandleInput"),
        *("ScrollableMultichoice_ProcessInput", "Task_ListMenuHandleInput", "Task_HandleDaycareLevelMenuInput"),
        "Task_HandlePokeblockMenuInput",
    ),
    Wait.PARTY: ("Task_HandleChooseMonInput",),
    Wait.MAIN_MENU: MAIN_MENU_TASKS,
    Wait.FORGET: ("Task_HandleReplaceMoveInput",),
    Wait.CLOCK: ("Task_SetClock_HandleInput",),
    Wait.STARTER: ("Task_HandleStarterChooseInput",),
    Wait.OPTIONS: ("Task_OptionMenuProcessInput",),
    Wait.PAGE: (
        *("Task_ShowTMHMContainedMessage", "Task_CloseStatIncreaseMessage", "Task_LearnNextMoveOrClosePartyMenu"),
        *("Task_DisplayLevelUpStatsPg1", "Task_DisplayLevelUpStatsPg2", "Task_TryLearnNewMoves"),
        *(
            "Task_NewGameBirchSpeech_WaitPressBeforeNameChoice",
            "Task_Hof_ExitOnKeyPressed",
            "BagMenu_Sell_WaitForABPress",
        ),
        *("Task_WaitForSaveFileErrorWindow", "Task_WaitForBatteryDryErrorWindow", "Task_WaitPressAB_AfterSell"),
        *("Task_SaveErrorStatus_RunPrinterThenWaitButton", "Task_ReturnToItemListAfterItemPurchase"),
        *("Task_ReturnToItemListAfterDecorationPurchase", "Task_WaitAButtonAndCloseContextMenu"),
        *("Task_WaitButtonAfterErrorPrint", "Task_AfterSale_ReturnToList", "Task_SellBerries_WaitButton"),
        *("Task_WaitButtonBeforeDialogueWindowDestruction", "Task_BattleUse_StatBooster_WaitButton_ReturnToBattle"),
        *("Task_UseItem_Normal", "Task_EvoStone_CantEvolve", "Task_ContinueChoosingHalfParty", "sub_81AD350"),
    ),
    Wait.NOTICE: (
        *("Task_CancelAfterAorBPress", "Task_ActuallyToss", "BagMenu_Deposit_WaitForABPress"),
        *("ItemStorage_HandleRemoveItem", "ItemStorage_WaitPressHandleResumeProcessInput"),
        *("Task_WaitAB_RedrawAndReturnToBag", "Task_WaitButtonThenTossBerries", "Task_HandleInputCantForgetHMsMoves"),
        *("Task_ItemPcWaitButtonAndFinishWithdrawMultiple", "Task_ItemPcWaitButtonWithdrawMultipleFailed"),
        "gTask_ItemPcWaitButtonAndExitSubmenu",
    ),
    Wait.SHEET: ("Task_HandleCaughtMonPageInput", "Task_ControlsGuide_HandleInput"),
}
_FIXED = {name: wait for wait, names in _BY_TASK.items() for name in names}


def _in_the_boxes(bus: Bus, _: Task) -> int:
    return bus.u8(bus.u32(bus.symbols.first("sPSSData", "gStorage")))


def _behind(pointer: str, offset: int) -> Callable[[Bus, Task], int]:
    return lambda bus, _: bus.u8(bus.pointer(pointer) + offset)


def _its_own(_: Bus, task: Task) -> int:
    return task.data[0]


_BY_STAGE: Mapping[tuple[str, ...], tuple[Callable[[Bus, Task], int], Mapping[int, Wait]]] = {
    ("Task_Fishing",): (_its_own, {7: Wait.PAGE}),
    ("ExecuteMatchCall",): (_its_own, {5: Wait.PAGE}),
    ("Task_Pokenav",): (_its_own, {3: Wait.POKENAV}),
    ("Task_PokemonStorageSystemPC", "Task_PCMainMenu"): (_its_own, {3: Wait.NOTICE}),
    ("Task_NamingScreen",): (_behind("sNamingScreen", 0x1E10), {2: Wait.NAME, 7: Wait.PAGE}),
    ("Task_OptionMenu",): (_behind("sOptionMenuPtr", 0x10), {2: Wait.OPTIONS}),
    ("Task_FlyMap",): (_behind("sFlyMap", 0), {4: Wait.FLY}),
    ("Task_InputHandler_SelectOrForgetMove",): (_behind("sMonSummaryScreen", 0x3288), {2: Wait.FORGET}),
    ("Task_DexScreen_RegisterMonToPokedex",): (_behind("sPokedexScreenData", 1), {11: Wait.SHEET}),
    ("Task_PikachuIntro_HandleInput",): (lambda bus, _: bus.u8(bus.symbols["gMain"] + 0x438), {1: Wait.SHEET}),
    ("Cb_MainPSS", "Task_PokeStorageMain"): (_in_the_boxes, {0: Wait.BOX, 3: Wait.NOTICE, 6: Wait.NOTICE}),
    ("Cb_OnSelectedMon", "Task_OnSelectedMon"): (_in_the_boxes, {6: Wait.NOTICE}),
    ("Cb_DepositMenu", "Task_DepositMenu"): (_in_the_boxes, {1: Wait.WHICH_BOX, 4: Wait.NOTICE}),
    ("Cb_WithdrawMon", "Task_WithdrawMon", *LEAVING_THE_BOXES): (_in_the_boxes, {1: Wait.NOTICE}),
    ("Cb_ReleaseMon", "Task_ReleaseMon"): (_in_the_boxes, dict.fromkeys((4, 5, 9, 10, 12, 13), Wait.NOTICE)),
}
"""Tasks that wait only at some of their stages, each with the way to read its stage."""
_STAGED = {name: stages for names, stages in _BY_STAGE.items() for name in names}

_TITLES = (
    *("CB2_InitCopyrightScreenAfterBootup", "CB2_InitCopyrightScreenAfterTitleScreen", "CB2_InitTitleScreen"),
    *("MainCB2_Intro", "MainCB2@title_screen", "CB2_Intro", "CB2_TitleScreenRun"),
)
_KNOWN_SCREENS = (
    *("CB2_Overworld", "CB2_OverworldBasic", "BattleMainCB2", "CB2_MainMenu", "CB2_NewGameScene", "CB2_NamingScreen"),
    *("CB2_UpdatePartyMenu", "CB2_BagMenuRun", "CB2_Bag", "CB2_BuyMenu", "CB2_PSA", "Cb2_PSS", "CB2_PokeStorage"),
    *("CB2_StarterChoose", "CB2_Pokenav", "CB2_Idle@tm_case", "CB2_BerryPouchIdle", "ItemPc_MainCB"),
    *("CB2_ChangeMapMain", "CB2_WhiteOut", "CB2_DoChangeMap", "CB2_LoadMap2"),
)
_FILMS = (
    *("CB2_EvolutionSceneUpdate", "CB2_TradeEvolutionSceneUpdate", "CB2_EggHatch_1", "CB2_InGameTrade"),
    *("CB2_UpdateInGameTrade", "CB2_CableCar", "CB2_RayquazaScene", "MainCB2_SeaGallop", "CB2_HallOfFame"),
    *("CB2_HofIdle", "CB2_RunCreditsSequence", "CB2_Credits"),
)
_UNFOLDING = (
    "Task_AnimateWin0v",
    "Task_PCScreenEffect_TurnOn",
    "Task_NewGameBirchSpeech_SlideOutOldGenderSprite",
    "Task_NewGameBirchSpeech_SlideInNewGenderSprite",
    "Task_WaitForFadeShowStartMenu",
)
_FRAMES_ON_A_KNOWN_SCREEN, _FRAMES_ON_ANY_OTHER = 900, 120
_LESSONS = 1 << 9
"""The kind of battle in which Wally or the old man works the menus."""
_BETWEEN_TILES = 3
_RUNS_NATIVE_CODE = 2
_BATTLE_SCRIPT = struct.Struct("<30xBB")
_LEVEL_UP_BOX, _ASKS_ABOUT_A_MOVE, _ASKS_OTHERWISE = 0x6C, (0x5A, 0x5B), (0x67, 0xF3)
_CONTROLLERS = {
    **dict.fromkeys(ACTION_MENUS, Wait.ACTION),
    **dict.fromkeys(MOVE_MENUS, Wait.MOVE),
    TARGET_MENU: Wait.TARGET,
}


class Waits:
    def __init__(self, memory: Gen3Memory, windows: Windows) -> None:
        self._memory, self._bus, self._windows = memory, memory.bus, windows
        symbols = self._symbols = memory.bus.symbols
        self._lock = symbols.first("sScriptContext2Enabled", "sLockFieldControls")
        self._script = symbols.first("sScriptContext1", "sGlobalScriptContext")

    @property
    def is_free(self) -> bool:
        """Whether the overworld is running, with nothing holding the controls. The player may be in mid-step."""
        bus = self._bus
        return bus.screen == "CB2_Overworld" and not bus.u8(self._lock) and not (self._memory.in_recap or self.in_help)

    @property
    def in_help(self) -> bool:
        """FireRed and LeafGreen freeze any screen behind their help, which L and R open."""
        return not self._bus.is_emerald and bool(self._bus.u8(self._symbols["sInHelpSystem"]))

    @property
    def patience(self) -> int | None:
        """How many frames this screen may stand still before it is taken to wait for a press; None for a film."""
        screen = self._bus.screen
        if self.in_help or not (screen in (*_KNOWN_SCREENS, *_FILMS) or self._bus.is_between_screens):
            return _FRAMES_ON_ANY_OTHER
        return None if screen in _FILMS else _FRAMES_ON_A_KNOWN_SCREEN

    def progress(self) -> tuple[object, ...]:
        """Something that changes when a scene moves on, but not when a screen merely animates."""
        bus, symbols = self._bus, self._symbols
        script = bus.read(self._script, 12), bus.pointer("gBattlescriptCurrInstr"), bus.read(bus.world_block, 6)
        return bus.read(symbols["gMain"], 8), bus.read(symbols["gTasks"], 640)[::40], script

    def task(self, *names: str) -> Task | None:
        return next((task for task in self._bus.tasks if task.name in names), None)

    def current(self, is_printing: bool) -> Wait | None:
        """None while the game is busy, or on a screen that isn't known."""
        bus, screen = self._bus, self._bus.screen
        if screen in _TITLES:
            return Wait.TITLE
        if self._memory.in_recap:
            return Wait.RECAP
        if self.is_free:
            return None if bus.u8(self._symbols["gPlayerAvatar"] + _BETWEEN_TILES) or bus.is_fading else Wait.FREE
        if is_printing or self.in_help:
            return None
        if screen == "BattleMainCB2" and (waiting := self._in_battle()):  # A target blinks by fading.
            return waiting
        if bus.is_fading or bus.is_between_screens:
            return None
        if screen == "CB2_Overworld" and self._script_waits():
            return Wait.PAGE
        if screen == "CB2_FlyMap":
            return (
                Wait.FLY if self._symbols.name_of(bus.u32(bus.pointer("sFlyMap"))) == "CB_HandleFlyMapInput" else None
            )
        tasks = bus.tasks
        if any(task.name in _UNFOLDING for task in tasks):
            return None
        if waiting := self._by_tasks(tasks):
            return waiting
        if screen == "BattleMainCB2" or (bus.in_battle and self._memory.battles.kind & _LESSONS):
            return None
        return Wait.MENU if read_plain_menu(bus, self._windows) else None

    def _script_waits(self) -> bool:
        mode, function = self._bus.unpack("xB2xI", self._script)
        return bool(mode == _RUNS_NATIVE_CODE and self._symbols.name_of(function) == "WaitForAorBPress")

    def _by_tasks(self, tasks: list[Task]) -> Wait | None:
        for task in tasks:
            if task.name in _FIXED:
                return _FIXED[task.name]
            if task.name in _STAGED:
                stage, waits = _STAGED[task.name]
                if waiting := waits.get(stage(self._bus, task)):
                    return Wait.PAGE if waiting is Wait.POKENAV and pokenav.is_calling(self._memory) else waiting
            if task.name == EVOLUTION and (task.data[0], task.data[6]) == (22, 4):
                return Wait.BATTLE_QUESTION
        return None

    @property
    def battle_command(self) -> int:
        return self._bus.u8(self._bus.pointer("gBattlescriptCurrInstr"))

    def _in_battle(self) -> Wait | None:
        bus, battles, command = self._bus, self._memory.battles, self.battle_command
        if waiting := _CONTROLLERS.get(battles.controller(battles.deciding)):
            return waiting
        box_stage, learning_stage = _BATTLE_SCRIPT.unpack(bus.read(self._symbols["gBattleScripting"], 32))
        if command == _LEVEL_UP_BOX:
            return Wait.PAGE if box_stage in (6, 8) else None
        if command in _ASKS_ABOUT_A_MOVE:
            return Wait.BATTLE_QUESTION if learning_stage == 1 else None
        asks = command in _ASKS_OTHERWISE and bus.u8(self._symbols["gBattleCommunication"]) == 1
        return Wait.BATTLE_QUESTION if asks else None
