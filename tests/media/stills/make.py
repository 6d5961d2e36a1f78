"""Makes this folder's HEIC files. Needs numpy and pillow-heif."""

from pathlib import Path

import numpy as np
import pillow_heif
from PIL import Image

pillow_heif.register_heif_opener()
folder = Path(__file__).parent
y, x = np.indices((141, 203))
picture = Image.fromarray(np.dstack([x, y + 50, 255 - x]).astype(np.uint8))
clockwise = Image.Exif()
clockwise[0x112] = 6

picture.save(folder / "clockwise.heic", quality=70, exif=clockwise.tobytes())
pillow_heif.options.GRID_TILE_SIZE = 64
picture.save(folder / "clockwise-grid.heic", quality=70, exif=clockwise.tobytes())
