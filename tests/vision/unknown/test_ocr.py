from linkcable.vision.pixels import pack
from linkcable.vision.unknown import ocr
from tests.support.programs import need_program
from tests.vision.film import INK, write
from tests.vision.unknown.screens import card


def test_letters_of_two_shades_are_read_whole():
    need_program("tesseract")
    picture = write(card(), "Hello there.", 8, 8)
    picture[::2][(picture[::2] == INK).all(axis=2)] = (150, 150, 150)
    picture[12][(picture[12] == 150).all(axis=1)] = (200, 0, 0)
    assert ocr.recognise(pack(picture[:24])) == ["Hello there."]
