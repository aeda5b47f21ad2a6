"""One running mGBA core: the front end's half of libretro."""

import ctypes
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from linkcable.console.buttons import Button
from linkcable.console.libretro import api
from linkcable.console.libretro.discovery import HOW_TO_GET_A_CORE
from linkcable.console.libretro.picture import Picture
from linkcable.errors import CartridgeError, ConsoleError

_PAD = [(int(Button[name]), 1 << number) for name, number in api.JOYPAD_IDS.items()]
_FRAME_SKIP = b"mgba_frameskip"
_SPRITE_TABLE = 0x0700_0000
_TELLTALE = 0x1A2B3C


class Core:
    """A core with a game loaded. It has no log interface, so it prints nothing, and no BIOS file."""

    def __init__(self, path: Path, rom: bytes, options: dict[bytes, bytes] | None = None) -> None:
        self.regions: dict[int, memoryview] = {}
        """The machine's memory by start address. The views are good until `close`."""
        self._options = {_FRAME_SKIP: b"%d" % _TELLTALE, **(options or {})}
        self._options_changed = False
        self._pad = 0
        self._pixel_format = api.PIXELS_RGB565
        self._video = (0, 0)
        with ExitStack() as stack:
            self.library = stack.enter_context(api.open_library(path))
            self.version = self._check_name(path)
            self._connect()
            self.library.retro_init()
            stack.callback(self.library.retro_deinit)
            if not self.library.retro_load_game(api.GameInfo(None, rom, len(rom), None)):
                raise CartridgeError(f"mGBA {self.version} can't run this cartridge. Try another dump or game.")
            stack.callback(self.library.retro_unload_game)
            self._frames_to_skip = self._find_skip_count()
            self._cleanup = stack.pop_all()

    def _check_name(self, path: Path) -> str:
        info = api.SystemInfo()
        self.library.retro_get_system_info(info)
        name, version = (text.decode(errors="replace") for text in (info.name, info.version))
        if name != "mGBA":
            raise ConsoleError(f"{path} is the core of {name}, and mGBA's is needed. {HOW_TO_GET_A_CORE}")
        return str(version)

    def _connect(self) -> None:
        handlers: dict[str, Callable[..., object]] = {
            "environment": self._environment,
            "video_refresh": self._video_refresh,
            "audio_sample_batch": lambda samples, count: count,
            "input_poll": lambda: None,
            "input_state": self._input_state,
        }
        # Kept, because the core holds only their addresses.
        self._callbacks = {name: api.CALLBACKS[name](handler) for name, handler in handlers.items()}
        for name, callback in self._callbacks.items():
            getattr(self.library, f"retro_set_{name}")(callback)

    def _find_skip_count(self) -> ctypes.c_int | None:
        """A GBA's count of frames to skip, which libretro doesn't offer.

        In mGBA's `GBAVideo`, three integers follow the sprite table: the frame's number, the option, and this count.
        It is used only if the option is found there with the value that it was given.
        """
        sprites = self.regions.get(_SPRITE_TABLE)
        if not sprites:
            return None
        end = ctypes.addressof(ctypes.c_char.from_buffer(sprites)) + len(sprites)
        option, count = (ctypes.c_int.from_address(end + offset) for offset in (4, 8))
        return count if (option.value, count.value) == (_TELLTALE, 0) else None

    def _environment(self, command: int, data: int) -> bool:
        match command:
            case api.GET_VARIABLE_UPDATE:
                ctypes.c_bool.from_address(data).value = self._options_changed
                self._options_changed = False
            case api.GET_VARIABLE:
                variable = api.Variable.from_address(data)
                variable.value = self._options.get(variable.key)
                return variable.key in self._options
            case api.SET_PIXEL_FORMAT:
                self._pixel_format = ctypes.c_int.from_address(data).value
            case api.SET_MEMORY_MAPS:
                memory = api.MemoryMap.from_address(data)
                self.regions = {
                    region.start: _view(region.pointer + region.offset, region.length)
                    for region in memory.descriptors[: memory.count]
                    if region.pointer
                }
            case _:
                return command == api.GET_INPUT_BITMASKS
        return True

    def _video_refresh(self, pixels: int | None, width: int, height: int, pitch: int) -> None:
        if pixels:
            self._video = (pixels, pitch)

    def _input_state(self, port: int, device: int, index: int, button: int) -> int:
        return self._pad if button == api.JOYPAD_MASK else self._pad >> button & 1

    def run(self, frames: int, buttons: Button, *, draw: bool) -> None:
        """Run one frame or more.

        After each frame that it draws, mGBA skips as many as its option says. Where that count can't be set,
        a run draws its first frame too, and skips just far enough to leave nothing over for the next run.
        """
        held = int(buttons)
        self._pad = sum(bit for button, bit in _PAD if held & button)
        run_frame = self.library.retro_run
        leading = frames - 1 if draw else frames
        with api.interrupts_deferred():
            if self._frames_to_skip is not None:
                self._frames_to_skip.value = leading
                for _ in range(frames):
                    run_frame()
                return
            if leading:
                self.set_frame_skip(leading - 1)
                for _ in range(leading):
                    run_frame()
            if draw:
                self.set_frame_skip(0)
                run_frame()

    def set_frame_skip(self, frames: int) -> None:
        value = b"%d" % frames
        if value != self._options[_FRAME_SKIP]:
            self._options[_FRAME_SKIP] = value
            self._options_changed = True

    def picture(self, height: int) -> Picture:
        """The frame that was drawn last."""
        pixels, pitch = self._video
        return Picture(ctypes.string_at(pixels, pitch * height), self._pixel_format)

    def save_memory(self, size: int) -> memoryview:
        return _view(self.library.retro_get_memory_data(api.MEMORY_SAVE_RAM), size)

    def save_size(self) -> int:
        """The size of the cartridge's save chip, as far as mGBA has found out."""
        return int(self.library.retro_get_memory_size(api.MEMORY_SAVE_RAM))

    def serialize(self) -> bytes:
        size = self.library.retro_serialize_size()
        state = ctypes.create_string_buffer(size)
        if not self.library.retro_serialize(state, size):
            raise ConsoleError(f"mGBA {self.version} could not save a state. Try again after a short wait.")
        return state.raw

    def unserialize(self, state: bytes) -> bool:
        return bool(self.library.retro_unserialize(state, len(state)))

    def close(self) -> None:
        self.regions, self._frames_to_skip = {}, None
        self._cleanup.close()


def _view(address: int, length: int) -> memoryview:
    return memoryview((ctypes.c_ubyte * length).from_address(address)).cast("B")
