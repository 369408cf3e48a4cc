"""Ray-casts one die: a rounded cube with dimpled marks, perhaps translucent."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.pixels import Array
from vision.render.looks import GRAIN, Look
from vision.render.paint import blur, clouds, noise
from vision.render.space import UP, Die, Light, Viewpoint

# Faces in the order -x +x -y +y -z +z; the top is -z. ACROSS x DOWN points into the die,
# so numerals are not mirrored.
NORMALS = np.array([(-1, 0, 0), (1, 0, 0), (0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1)], "f")
ACROSS = np.array([(0, 1, 0), (0, 0, 1), (0, 0, 1), (1, 0, 0), (1, 0, 0), (0, 1, 0)], "f")
DOWN = np.cross(ACROSS, NORMALS)
TOP = 4
MARCH_STEPS = 6
REFRACTION = 1 / 1.5


@dataclass(frozen=True, eq=False)
class Sprite:
    """Per-pixel layers for the pixels at `rows`, `columns`."""

    rows: Array
    columns: Array
    colour: Array
    alpha: Array
    tint: Array  # multiplies what shows through a translucent die
    is_top: Array
    ink: Array


def cast(die: Die, view: Viewpoint, light: Light) -> Sprite | None:
    """Returns None for a die that is outside the picture."""
    outline = view.project(die.outline())
    left, top = np.maximum(outline.min(0) - 3, 0).astype(int)
    right, bottom = np.minimum(outline.max(0) + 4, (view.width, view.height)).astype(int)
    if right <= left or bottom <= top:
        return None
    rows, columns = (axis.ravel() for axis in np.mgrid[top:bottom, left:right])
    rays = die.axes.T @ view.rays(columns.astype("f"), rows.astype("f"))
    eye = (die.axes.T @ (view.eye - die.centre) / (die.edge / 2)).astype("f")[:, None]
    face_pixels = die.edge * view.scale_at(die.centre)
    points, alpha = _march(eye, rays, die.look, 2 / face_pixels)
    hit = np.flatnonzero(alpha > 0)
    if not hit.size:
        return None
    points, rays = points.take(hit, 1), rays.take(hit, 1)
    skin = _Skin(die, int(np.clip(face_pixels * 1.3, 32, 128)))
    colour, tint, faces, ink = _shade(die, light, skin, points, rays)
    return Sprite(rows[hit], columns[hit], colour.T, alpha[hit, None], tint.T, faces == TOP, ink)


def _length(vectors: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("ij,ij->j", vectors, vectors)) + np.float32(1e-9))


def _dot(first: Array, second: Array) -> Array:
    return np.asarray(np.einsum("ij,ij->j", first, second))


def _distance(points: Array, look: Look) -> Array:
    box = _length(np.maximum(np.abs(points) - (1 - look.rounding), 0)) - look.rounding
    return np.asarray(np.maximum(box, _length(points) - look.ball))


def _march(eye: Array, rays: Array, look: Look, pixel: float) -> tuple[Array, Array]:
    """Where each ray meets the die, and how much of its pixel the die covers."""
    safe = np.where(np.abs(rays) < 1e-5, np.float32(1e-5), rays)
    enters = ((-np.sign(safe) - eye) / safe).max(0)
    leaves = ((np.sign(safe) - eye) / safe).min(0)
    # A ray that just misses the sharp cube starts where it passes closest, for a smooth edge.
    points = eye + rays * np.minimum(enters, (enters + leaves) / 2)
    nearest = gap = _distance(points, look)
    for _ in range(MARCH_STEPS):
        points = points + rays * np.where(gap <= nearest, gap * 1.25, 0).astype("f")
        gap = _distance(points, look)
        nearest = np.minimum(nearest, gap)
    return points, np.clip(1.1 - nearest / pixel, 0, 1).astype("f")


def _sample(texture: Array, x: Array, y: Array) -> Array:
    """Bilinear look-up, as channels x N. The maps are folded since remap limits their width."""
    count = x.size
    maps = np.zeros((2, -(-count // 256) * 256), "f")
    maps[0, :count], maps[1, :count] = x, y
    across, down = maps.reshape(2, -1, 256)
    found = cv2.remap(texture, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    return np.ascontiguousarray(found.reshape(maps.shape[1], -1)[:count].T)


class _Skin:
    """The six faces side by side: ink, the dimples' two slopes, and dirt."""

    def __init__(self, die: Die, side: int) -> None:
        look = die.look
        self.side = side
        self.rng = rng = np.random.default_rng([look.seed, die.value])
        first, second = rng.permutation(
            [v for v in (1, 2, 3) if v not in (die.value, 7 - die.value)]
        )
        self.values = np.array([first, 7 - first, second, 7 - second, die.value, 7 - die.value])
        faces = [np.rot90(look.marks.draw(int(v), side), int(rng.integers(4))) for v in self.values]
        ink = np.hstack(faces).astype("f") / 255
        depth = blur(ink, side * rng.uniform(0.018, 0.05)) * (look.dimple * side * 0.008)
        slopes = [cv2.Sobel(depth, cv2.CV_32F, *order) * ink for order in ((1, 0), (0, 1))]
        if look.wear:
            ink *= 1 - look.wear * np.clip(0.5 + 0.6 * noise(rng, ink.shape, side / 7), 0, 1)
        dirt = np.zeros_like(ink)
        if look.dirt:
            dirt = look.dirt * np.clip(clouds(rng, ink.shape, side / 9, 2) - 1.3, 0, 1)
        self.texture = cv2.merge([ink, *slopes, dirt])

    def at(self, points: Array) -> tuple[Array, Array]:
        axes = np.abs(points).argmax(0)
        faces = 2 * axes + (np.take_along_axis(points, axes[None], 0)[0] > 0)
        across = np.clip(_dot(ACROSS.T.take(faces, 1), points), -0.97, 0.97)
        down = _dot(DOWN.T.take(faces, 1), points)
        half = self.side / 2
        x = (across + 1) * half + faces * self.side - 0.5
        return faces, _sample(self.texture, x, (down + 1) * half - 0.5)


def _normals(points: Array, look: Look) -> Array:
    outward = np.maximum(np.abs(points) - (1 - look.rounding), 0) * np.sign(points)
    reach, radius = _length(outward), _length(points)
    on_ball = np.clip((radius - look.ball - reach + look.rounding) * 14 + 0.5, 0, 1)
    return np.asarray(outward / reach * (1 - on_ball) + points / radius * on_ball)


def _body(look: Look, skin: _Skin, points: Array) -> Array:
    body = look.body[:, None]
    if look.grain is None or look.vein is None:
        return body
    slant = np.array([[1, 0.2, 0.6], [-0.2, 1, 0.5]], "f") * skin.rng.choice([-1, 1], 3)
    x, y = (slant @ points * 0.36 + 0.5) * GRAIN
    return np.asarray(body + (look.vein[:, None] - body) * _sample(look.grain, x, y))


def _inside(skin: _Skin, points: Array, rays: Array, normals: Array) -> tuple[Array, Array]:
    """Follows rays through a clear die: the far marks they meet, and the light they bring."""
    facing = -_dot(rays, normals)
    bend = REFRACTION * facing - np.sqrt(np.maximum(1 - REFRACTION**2 * (1 - facing**2), 0))
    rays = REFRACTION * rays + bend * normals
    rays = np.where(np.abs(rays) < 1e-4, np.float32(1e-4), rays)
    glow = skin.rng.uniform(0.25, 1.25, 6).astype("f")
    ghosts, brightness = np.zeros_like(facing), np.ones_like(facing)
    for strength in (1.0, 0.6):  # the second pass is the reflection off an inner wall
        reach = (np.sign(rays) - points) / rays
        points = points + rays * reach.min(0)
        faces, layers = skin.at(points)
        ghosts = np.maximum(ghosts, layers[0] * strength)
        brightness = brightness * (1 + (glow[faces] - 1) * strength)
        rays = np.where(reach == reach.min(0), -rays, rays)
    return ghosts, brightness


def _shaded_side(skin: _Skin, slopes: Array) -> Array:
    """A dimple mirrors the room, so a dark ring, crescent or speck shows in a pale pip."""
    darkest = skin.rng.normal(0, 0.22, (3, 1)).astype("f")
    speck = np.clip(1.6 - _length(slopes - darkest) * skin.rng.uniform(4, 12), 0, 1)
    ring = np.clip(_length(slopes) * 2, 0, 1)
    return np.asarray(speck if skin.rng.random() < 0.5 else ring)


def _shade(
    die: Die, light: Light, skin: _Skin, points: Array, rays: Array
) -> tuple[Array, Array, Array, Array]:
    look = die.look
    faces, (ink, slope_across, slope_down, dirt) = skin.at(points)
    smooth = _normals(points, look)
    smooth /= _length(smooth)
    normals = smooth + ACROSS.T.take(faces, 1) * slope_across + DOWN.T.take(faces, 1) * slope_down
    normals /= _length(normals)
    lamp, fill, up = (die.axes.T @ way for way in (light.towards, light.fill, UP))

    body = _body(look, skin, points) * (1 - dirt)
    tint = np.zeros((3, ink.size), "f")
    if look.clarity:
        ghosts, brightness = _inside(skin, points, rays, smooth)
        ghosts *= look.clarity * skin.rng.uniform(0.1, 0.65)
        tint = body * brightness * (1 - ink) * (1 - ghosts) * (look.clarity * 0.75)
        behind = look.ink[:, None] * (0.25 + 0.75 * body)
        body = body * brightness * (1 - look.clarity * 0.7) * (1 - ghosts) + behind * ghosts
    inks = np.repeat(look.ink[:, None], 6, 1)
    if look.accent is not None:
        inks[:, np.isin(skin.values, look.accented)] = look.accent[:, None]
    albedo = body + (inks.take(faces, 1) - body) * ink
    if look.hollows:
        albedo = albedo * (1 - look.hollows * ink * _shaded_side(skin, normals - smooth))
    if look.ring:
        rim = _length(normals - smooth) * 4 / look.dimple + 2 * ink * (1 - ink)
        albedo = albedo * (1 - look.ring * np.minimum(rim, 1))
    if look.scuff:
        on_edge = np.clip((0.97 - np.abs(smooth).max(0)) * 6, 0, 1)
        albedo = albedo + on_edge * look.scuff * (1 - albedo if look.scuff > 0 else albedo)

    sky = light.side_light + (1 - light.side_light) * np.maximum(up @ normals, 0)
    direct = np.maximum(lamp @ normals, 0) / max(-float(light.towards[2]), 0.6)
    lit = light.ambient * sky + (1 - light.ambient) * direct

    facing = -_dot(rays, normals)
    mirrored = rays + 2 * facing * normals
    glints = np.zeros_like(ink)
    for way, power in ((lamp, 1.0), (fill, 0.5)):
        glints += power * np.exp(np.maximum(look.shine * (way @ mirrored - 1), -20))
    # Glare on the flat of a face is capped: past that, nobody could read the die either.
    is_flat = np.clip((np.abs(normals).max(0) - 0.98) * 50, 0, 1)
    glints *= (look.gloss + (look.ink_gloss - look.gloss) * ink) * (1 - 0.62 * is_flat)
    sweep = skin.rng.normal(0, 0.7, 3).astype("f") @ points
    sheen = light.sheen * look.gloss * np.clip(0.6 + sweep, 0, 1.3) * np.maximum(up @ mirrored, 0)
    if skin.rng.random() < 0.4:  # a slightly hollow face gathers the glare into a patch
        spot = np.array([*skin.rng.normal(0, 0.3, 2), -1], "f")[:, None]
        sheen = light.sheen * np.clip(
            (skin.rng.uniform(0.4, 0.9) - _length(points - spot)) * 4, 0, 1
        )
        sheen = sheen * np.maximum(1 - albedo, 0) * 1.1
    rim = look.gloss * 0.25 * (1 - np.clip(facing, 0, 1)) ** 4
    if look.polish:
        glints += look.polish * _edge_glints(look, skin, points)
    return albedo * lit + (glints + sheen + rim), tint, faces, ink


def _edge_glints(look: Look, skin: _Skin, points: Array) -> Array:
    """A lamp shows as a thin line along an edge, much like a numeral's stroke."""
    second = np.median(np.abs(points), 0)
    line = np.clip(1 - np.abs(second - (0.97 - look.rounding * 0.6)) * skin.side / 3.4, 0, 1)
    facing = skin.rng.normal(0, 1.2, 2).astype("f") @ points[:2] ** 3
    return np.asarray(line * np.clip(facing - 0.2, 0, 1))
