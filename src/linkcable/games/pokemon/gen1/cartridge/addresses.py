"""Where the English Red, Blue and Yellow keep things. Differences between the editions end here."""

from linkcable.console.cartridge import Cartridge
from linkcable.games.pokemon.gameboy.banks import Far, Loop

_EDITIONS = {"POKEMON RED": "Red", "POKEMON BLUE": "Blue", "POKEMON YELLOW": "Yellow"}


def edition_of(cartridge: Cartridge) -> str | None:
    return _EDITIONS.get(cartridge.title)


class Ram:
    def __init__(self, edition: str) -> None:
        yellow = edition == "Yellow"

        def at(address: int) -> int:
            """Yellow keeps the upper part of work RAM one byte lower."""
            return address - yellow

        self.shown_sprites = 0xC300
        self.sprite_looks = 0xC100
        self.sprite_places = 0xC200
        self.player_facing = 0xC109
        self.screen = 0xC3A0
        self.blocks = 0xC6E8
        self.menu_top = 0xCC24
        self.menu_left = 0xCC25
        self.menu_item = 0xCC26
        self.menu_last = 0xCC28
        self.menu_keys = 0xCC29
        self.active_member = 0xCC2F
        self.cursor_tile = 0xCC30
        self.list_scroll = 0xCC36
        self.escort_script = 0xCC57
        self.boulder_flags = 0xCD60
        self.ignored_keys = 0xCD6B
        self.lower_case = 0xCEEB
        self.most_seen = 0xCD3D
        self.battle_result = 0xCF0B
        self.typed_name = at(0xCF4B)
        self.list_pointer = at(0xCF8B)
        self.current_species = at(0xCF91)
        self.chosen_member = at(0xCF92)
        self.list_kind = at(0xCF94)
        self.quantity = at(0xCF96)
        self.most_quantity = at(0xCF97)
        self.text_open = at(0xCFC4)
        self.step_countdown = at(0xCFC5)
        self.enemy_name = at(0xCFDA)
        self.enemy = at(0xCFE5)
        self.active_name = at(0xD009)
        self.active = at(0xD014)
        self.trainer_name = at(0xD04A)
        self.in_battle = at(0xD057)
        self.opponent = at(0xD059)
        self.battle_kind = at(0xD05A)
        self.active_flags = at(0xD062)
        self.disabled_move = at(0xD06D)
        self.name_kind = at(0xD07D)
        self.repel_steps = at(0xD0DB)
        self.new_move = at(0xD0E0)
        self.caught_species = at(0xD11C)
        self.bank_at_vblank = at(0xD122)
        self.poison_blackout = at(0xD12D)
        self.player_name = at(0xD158)
        self.party_count = at(0xD163)
        self.party = at(0xD16B)
        self.party_names = at(0xD2B5)
        self.dex_owned = at(0xD2F7)
        self.dex_seen = at(0xD30A)
        self.bag = at(0xD31D)
        self.money = at(0xD347)
        self.rival_name = at(0xD34A)
        self.options = at(0xD355)
        self.badges = at(0xD356)
        self.trainer_id = at(0xD359)
        self.darkness = at(0xD35D)
        self.map = at(0xD35E)
        self.y = at(0xD361)
        self.x = at(0xD362)
        self.map_texts = at(0xD36C)
        self.warps = at(0xD3AF)
        self.stored_items = at(0xD53A)
        self.box_number = at(0xD5A0)
        self.hall_of_fame_count = at(0xD5A2)
        self.coins = at(0xD5A4)
        self.hidden_objects = at(0xD5A6)
        self.ship_rival_stage = at(0xD665)
        self.vehicle = at(0xD700)
        self.towns_visited = at(0xD70B)
        self.safari_steps = at(0xD70D)
        self.field_flags = at(0xD728)
        self.script_flags = at(0xD72D)
        self.control_flags = at(0xD730)
        self.warp_flags = at(0xD732)
        self.trainer_flags = at(0xD733)
        self.movement_flags = at(0xD736)
        self.events = at(0xD747)
        self.enemy_party_count = at(0xD89C)
        self.safari_balls = at(0xDA47)
        self.box = at(0xDA80)
        self.stack_bottom = 0xDFFF
        self.keys_last_read = 0xFFB1
        self.layout_flags = 0xFFFA if yellow else 0xFFF6


class Rom:
    def __init__(self, edition: str) -> None:
        self.yellow = yellow = edition == "Yellow"

        def at(red: tuple[int, int], in_yellow: tuple[int, int]) -> Far:
            far = Far(*(in_yellow if yellow else red))
            # Blue has one byte more near the start of this bank.
            return far.plus(1) if edition == "Blue" and far.bank == 0x1D else far

        self.species_names = at((0x07, 0x421E), (0x3A, 0x4000))
        self.dex_numbers = at((0x10, 0x5024), (0x10, 0x50B1))
        self.species = Far(0x0E, 0x43DE)
        self.mew = None if yellow else Far(0x01, 0x425B)
        self.growth_rates = at((0x16, 0x501D), (0x16, 0x4E73))
        self.moves = Far(0x0E, 0x4000)
        self.move_names = at((0x2C, 0x4000), (0x2F, 0x4000))
        self.high_critical_moves = at((0x0F, 0x608E), (0x0F, 0x6200))
        self.item_names = at((0x01, 0x472B), (0x01, 0x45B7))
        self.item_prices = at((0x01, 0x4608), (0x01, 0x4494))
        self.key_items = at((0x03, 0x6799), (0x03, 0x66DD))
        self.party_items = at((0x04, 0x7434), (0x04, 0x5FDE))
        self.machine_moves = at((0x04, 0x7773), (0x04, 0x632D))
        self.machine_prices = at((0x1E, 0x7FA7), (0x3D, 0x65F5))
        self.vending_prices = at((0x1D, 0x5000), (0x1D, 0x4845))
        self.type_names = at((0x09, 0x7DAE), (0x09, 0x7D63))
        self.type_effects = at((0x0F, 0x6474), (0x0F, 0x65FA))

        self.map_headers = at((0x00, 0x01AE), (0x3F, 0x41F2))
        self.map_banks = at((0x03, 0x423D), (0x3F, 0x43E4))
        self.wild_pokemon = at((0x03, 0x4EEB), (0x03, 0x4B95))
        self.tilesets = at((0x03, 0x47BE), (0x03, 0x4558))
        self.collision_bank = 1 if yellow else 0
        self.land_heights = at((0x00, 0x0C7E), (0x00, 0x0ADA))
        self.water_heights = at((0x00, 0x0CA0), (0x00, 0x0AFC))
        self.ledges = at((0x06, 0x66CF), (0x06, 0x6851))
        self.door_tiles = at((0x06, 0x662C), (0x06, 0x67A8))
        self.stair_tiles = at((0x03, 0x44CC), (0x03, 0x4215))
        self.threshold_tiles = at((0x03, 0x4477), (0x03, 0x41C0))
        self.pads_and_holes = at((0x1C, 0x47A9), (0x1C, 0x4809))
        self.water_tilesets = at((0x03, 0x68E0), (0x03, 0x6834))
        self.cut_blocks = at((0x03, 0x7100), (0x03, 0x6F80))
        self.toggled_objects = at((0x03, 0x4AEA), (0x03, 0x4892))
        self.fixture_maps = at((0x11, 0x6A40), (0x3C, 0x668D))
        self.fixture_lists = None if yellow else Far(0x11, 0x6A96)
        """Yellow keeps each pointer beside its map."""
        self.fixture_names = {
            at((0x1D, 0x6688), (0x1D, 0x5F74)): None,  # A hidden item.
            at((0x1D, 0x6799), (0x1D, 0x608E)): None,  # Hidden coins.
            at((0x17, 0x5B86), (0x17, 0x5BBB)): "item PC",
            at((0x18, 0x6516), (0x18, 0x66EE)): "PC",
            at((0x07, 0x6B6E), (0x07, 0x6549)): "computer",
            at((0x17, 0x5DFC), (0x17, 0x5E60)): "trash can",
            at((0x07, 0x6A17), (0x07, 0x63AF)): "quiz machine",
            at((0x11, 0x4316), (0x11, 0x43B7)): "switch",
            at((0x14, 0x6037), (0x14, 0x6060)): "switch",
            at((0x14, 0x627A), (0x14, 0x62A3)): "switch",
            at((0x14, 0x6420), (0x14, 0x6449)): "switch",
            at((0x0D, 0x7E2D), (0x0D, 0x7ED1)): "slot machine",
            at((0x18, 0x6419), (0x18, 0x65E8)): "statue",
        }
        """By the code that runs when one is used."""
        self.spinners = {
            "Rocket Hideout B2F": at((0x11, 0x4E6D), (0x11, 0x4F0D)),
            "Rocket Hideout B3F": at((0x11, 0x526B), (0x11, 0x530B)),
            "Viridian Gym": at((0x1D, 0x4916), (0x1D, 0x4153)),
        }
        self.elevators = {
            "Celadon Dept. Store Elevator": at((0x12, 0x4643), (0x12, 0x454E)),
            "Rocket Hideout Elevator": at((0x11, 0x5754), (0x11, 0x59A8)),
            "Silph Co. Elevator": at((0x11, 0x5804), (0x11, 0x5A58)),
        }

        self.message_starts = at((0, 0x3C59), (0, 0x3C46))
        self.text_ends = at((0, 0x1B5A), (0, 0x1933))
        self.page_is_wiped = at((0, 0x1AC0), (0, 0x188E))
        self.text_scrolls = [at((0, 0x1B0A), (0, 0x18E3)), at((0, 0x1BE7), (0, 0x19C0))]
        self.warp_starts = [at((0, 0x073C), (0, 0x054A)), at((0, 0x0965), (0, 0x0794))]
        self.map_loads = at((0, 0x09FC), (0, 0x083C))

        self.naming_for_party = at((0x03, 0x733F), (0x03, 0x71BB))
        self.naming_for_box = at((0x03, 0x6837), (0x03, 0x6771))
        """Where the game goes on once a newcomer has its nickname."""

        self.overworld = at((0, 0x03FF), (0, 0x0242))
        self.overworld_loop = Loop(self.overworld.plus(3), 4)
        """It begins with two calls that wait for a frame; these are their return addresses."""
        self.vblank = Loop(at((0, 0x2028), (0, 0x1DEC)), 0x71 if yellow else 0x83)
        self.saved_by_vblank = 5 if yellow else 4
        """The interrupt's code that runs while it has this many registers on the stack."""
        self.frame_wait = Loop(at((0, 0x20AF), (0, 0x1E64)), 11)
        self.page_loop = Loop(at((0, 0x3872), (0, 0x385F)), 0x28 if yellow else 0x1F)
        self.dex_loop = Loop(at((0x10, 0x4423), (0x10, 0x434B)), 9)
        self.menu_loop = Loop(at((0, 0x3AD9), (0, 0x3AC6)), 0x28)
        self.list_menu = Loop(at((0, 0x2C81), (0, 0x2B7B)), 7)
        self.dex_menu = Loop(at((0x10, 0x4217), (0x10, 0x4149)), 8)
        self.party_menu = Loop(at((0, 0x145A), (0, 0x1226)), 14)
        self.quantity_loop = Loop(at((0, 0x2D89), (0, 0x2C81)), 0x19)
        self.name_loop = Loop(at((0x1C, 0x65FF), (0x1C, 0x636F)), 0x18)
        self.fly_loop = Loop(at((0x1C, 0x5004), (0x1C, 0x508D)), 0x10)
        self.title_loops = (
            [Loop(Far(0x01, 0x42A4), 0x1B), Loop(Far(0x3E, 0x5841), 0x2D)] if yellow else [Loop(Far(0, 0x12F8), 0x19)]
        )
        self.continue_loop = Loop(at((0x01, 0x5BBA), (0x01, 0x5C6C)), 0x17)
        self.town_map_loop = Loop(at((0x1C, 0x4EC8), (0x1C, 0x4F3E)), 0x0D)
        self.options_loop = Loop(at((0x01, 0x5EF5), (0x10, 0x5C73)), 0x24 if yellow else 0x0A)
        self.wheels_loop = Loop(at((0x0D, 0x74C6), (0x0D, 0x76ED)), 0x28)
