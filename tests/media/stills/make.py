"""Makes this folder's files, but for no-property.heic. Needs numpy, pillow-heif and ExifTool."""

import subprocess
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

picture.save(folder / "tagged.heic", quality=10)
picture.resize((8, 8)).save(folder / "tagged.tif")
tags = ["-EXIF:DateTimeOriginal=2024:05:01 08:30:00", "-EXIF:FocalLength=4.5", "-EXIF:FocalLengthIn35mmFormat=24"]
tags += ["-GPS:GPSLatitude*=-33.86", "-GPS:GPSLongitude*=70.5", "-GPS:GPSAltitude*=-12.5"]
picture.save(folder / "xmp.heic", quality=10)
subprocess.run(
    ["exiftool", "-overwrite_original", "-XMP:DateTimeOriginal=2024:05:07 21:08:31", folder / "xmp.heic"], check=True
)
subprocess.run(["exiftool", "-overwrite_original", *tags, folder / "tagged.heic", folder / "tagged.tif"], check=True)
