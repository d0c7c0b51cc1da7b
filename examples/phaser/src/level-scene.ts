// One level: its tiles, what stops the player, what there is to pick up, and its levers, patrols and triggers.

import Phaser from "phaser";
import { Pockets, push, turnsBack } from "./doors";
import { isInside, isZone, middleOf, patrol } from "./figures";
import {
  type MapSource,
  markersOf,
  objectsOf,
  picturesOf,
  property,
  referredTo,
  type TiledMap,
  type TiledObject,
} from "./map";

const CELLS_A_SECOND = 5;
const PATROLS_CELLS_A_SECOND = 1;

export class LevelScene extends Phaser.Scene {
  body!: Phaser.Physics.Arcade.Body;
  private player!: Phaser.GameObjects.Arc;
  private tilemap!: Phaser.Tilemaps.Tilemap;
  private arrows?: Phaser.Types.Input.Keyboard.CursorKeys;
  private pockets = new Pockets();
  private cellPx = 0;
  /** What opens each shut door that has a lock, with the name of its key. */
  private locks: [key: unknown, open: () => void][] = [];
  /** What is done on every frame, with the seconds since the last. */
  private tasks: ((seconds: number) => void)[] = [];

  /** `pictures` is the folder that the tilesets' pictures are in. */
  constructor(
    private map: TiledMap,
    private readonly nextMap: MapSource,
    private readonly pictures: string,
  ) {
    super("level");
  }

  /** Phaser loads each picture once, however many levels use it. */
  preload(): void {
    for (const { image } of picturesOf(this.map)) {
      this.load.image(image, this.pictures + image.split("/").map(encodeURIComponent).join("/"));
    }
  }

  create(): void {
    this.pockets = new Pockets();
    this.locks = [];
    this.tasks = [];
    this.arrows = this.input.keyboard?.createCursorKeys();
    const cells = this.addTiles();
    this.addPlayer(cells);
    const style = { backgroundColor: "#111", padding: { x: 6, y: 4 } };
    const depth = this.add.text(8, 8, `Depth ${property(this.map, "depth") ?? 1}`, style);
    depth.setName("depth").setScrollFactor(0).setDepth(3);
    for (const partition of objectsOf(this.map, "Partitions")) {
      this.physics.add.collider(this.player, this.addBox(partition));
    }
    for (const door of objectsOf(this.map, "Doorways")) {
      this.addDoor(door);
    }
    const markers = markersOf(this.map);
    for (const marker of markers) {
      if (isZone(marker)) {
        this.addTrigger(marker);
      } else if (!marker.polyline) {
        const path = referredTo(marker, markers).find(({ polyline }) => polyline);
        this.addMarker(marker, path);
      }
    }
  }

  update(_time: number, milliseconds: number): void {
    for (const task of this.tasks) {
      task(milliseconds / 1000);
    }
    if (this.arrows) {
      const { left, right, up, down } = this.arrows;
      const velocity = this.body.velocity;
      velocity.set(Number(right.isDown) - Number(left.isDown), Number(down.isDown) - Number(up.isDown));
      velocity.setLength(CELLS_A_SECOND * this.cellPx);
    }
  }

  /** Returns the hidden layer that says which cells are wall. */
  private addTiles(): Phaser.Tilemaps.TilemapLayer {
    this.cache.tilemap.add("level", { format: Phaser.Tilemaps.Formats.TILED_JSON, data: this.map });
    this.tilemap = this.make.tilemap({ key: "level" });
    for (const { name, image } of picturesOf(this.map)) {
      this.tilemap.addTilesetImage(name, image);
    }
    for (const { name, visible, properties } of this.tilemap.layers) {
      const isOver = (properties as TiledObject["properties"]).some(({ name }) => name === "over");
      const layer = this.tilemap.createLayer(name, this.tilemap.tilesets);
      layer?.setVisible(visible).setDepth(isOver ? 2 : 0);
    }
    this.cellPx = this.tilemap.tileWidth * Number(property(this.map, "tiles_per_cell"));
    return this.tilemap.getLayer("Cells")?.tilemapLayer as Phaser.Tilemaps.TilemapLayer;
  }

  /** On the first tile that is not wall, until a start marker says better. */
  private addPlayer(cells: Phaser.Tilemaps.TilemapLayer): void {
    cells.setCollisionByProperty({ collides: true });
    const first = cells.findTile((tile) => !tile.collides);
    const half = this.cellPx / 2;
    this.player = this.add.circle((first?.pixelX ?? 0) + half, (first?.pixelY ?? 0) + half, half / 2, 0xffe08a);
    this.player.setStrokeStyle(2, 0x402010).setDepth(1);
    this.body = this.physics.add.existing(this.player).body as Phaser.Physics.Arcade.Body;
    this.physics.add.collider(this.player, cells);
    this.physics.world.setBounds(0, 0, this.tilemap.widthInPixels, this.tilemap.heightInPixels);
    this.body.setCollideWorldBounds(true);
    this.cameras.main.startFollow(this.player, true);
  }

  private addBox(box: { x: number; y: number; width: number; height: number }): Phaser.GameObjects.Zone {
    const zone = this.add.zone(box.x + box.width / 2, box.y + box.height / 2, box.width, box.height);
    return this.physics.add.existing(zone, true);
  }

  private addDoor(door: TiledObject): void {
    let isShut = property(door, "collides") === true;
    const open = (): void => {
      isShut = false;
      if (property(door, "open_tile") === undefined) {
        this.removeLeaves(door);
      } else {
        this.putOpenTiles(door);
      }
    };
    this.locks.push([property(door, "key"), open]);
    const blocks = (): boolean => {
      if (isShut && push(door, this.player, this.pockets)) {
        open();
      }
      return isShut || turnsBack(door, this.player, this.body.velocity);
    };
    this.physics.add.collider(this.player, this.addBox(door), undefined, blocks);
  }

  /** Under a theme of rules, a door lists the tiles that it changes. */
  private putOpenTiles(door: TiledObject): void {
    const list = (name: string): string[] => String(property(door, name)).split(",");
    for (const [item, layer] of list("tile_layer").entries()) {
      const number = (name: string): number => Number(list(name)[item]);
      const { gid, flipped, rotation } = Phaser.Tilemaps.Parsers.Tiled.ParseGID(number("open_tile"));
      const tile = this.tilemap.getTileAt(number("tile_x"), number("tile_y"), true, layer);
      if (tile) {
        tile.index = gid || -1;
        tile.rotation = rotation;
        tile.flipX = flipped;
      }
    }
  }

  private removeLeaves({ x, y, width, height }: TiledObject): void {
    for (const { name, tilemapLayer } of this.tilemap.layers) {
      if (name.startsWith("Doors")) {
        for (const tile of tilemapLayer.getTilesWithinWorldXY(x, y, width, height)) {
          tilemapLayer.removeTileAt(tile.x, tile.y);
        }
      }
    }
  }

  /** A lever, or anything else with `opens`, opens its doors at once. */
  private work(marker: TiledObject): void {
    for (const [key, open] of this.locks) {
      if (key !== undefined && key === property(marker, "opens")) {
        open();
      }
    }
  }

  /** A zone fires the scene's event `trigger` each time that the player comes into it. */
  private addTrigger(zone: TiledObject): void {
    let wasInside = false;
    this.tasks.push(() => {
      const isInsideNow = isInside(zone, this.body.center);
      if (isInsideNow && !wasInside) {
        this.work(zone);
        this.cameras.main.flash(150);
        this.events.emit("trigger", zone);
      }
      wasInside = isInsideNow;
    });
  }

  /** A marker that refers to a path walks along it. */
  private addMarker(marker: TiledObject, path?: TiledObject): void {
    const { x, y } = middleOf(marker);
    const picture = this.addPicture(marker, x, y);
    if (path && picture) {
      const placeAfter = patrol(path);
      let distance = 0;
      this.tasks.push((seconds) => {
        distance += seconds * PATROLS_CELLS_A_SECOND * this.cellPx;
        picture.copyPosition(placeAfter(distance));
      });
    }
    if (property(marker, "opens") !== undefined) {
      // It reaches into the cells beside it, since it may be solid or hang on a wall.
      const width = Math.max(marker.width, this.cellPx) + this.cellPx / 2;
      const height = Math.max(marker.height, this.cellPx) + this.cellPx / 2;
      const box = this.addBox({ x: x - width / 2, y: y - height / 2, width, height });
      this.physics.add.overlap(this.player, box, () => {
        box.destroy();
        picture?.toggleFlipX();
        this.work(marker);
      });
    }
    const onTouch = (act: () => void): void => {
      const side = this.cellPx / 2;
      const box = this.addBox({ x: x - side / 2, y: y - side / 2, width: side, height: side });
      this.physics.add.overlap(this.player, box, () => {
        box.destroy();
        picture?.destroy();
        act();
      });
    };
    switch (property(marker, "kind")) {
      case "start":
        this.body.reset(x, y);
        break;
      case "key":
        onTouch(() => this.pockets.keys.add(String(property(marker, "key") ?? marker.name)));
        break;
      case "small_key":
        onTouch(() => this.pockets.smallKeys++);
        break;
      case "exit":
        onTouch(() => void this.goOn());
        break;
    }
  }

  private addPicture(marker: TiledObject, x: number, y: number): Phaser.GameObjects.Image | null {
    const { gid, flippedHorizontal, flippedVertical } = Phaser.Tilemaps.Parsers.Tiled.ParseGID(marker.gid ?? 0);
    const tileset = this.tilemap.tilesets.find((candidate) => candidate.containsTileIndex(gid));
    if (!tileset?.image || !marker.visible) {
      return null;
    }
    const corner = tileset.getTileTextureCoordinates(gid) as { x: number; y: number };
    const frame = `${tileset.name} ${gid - tileset.firstgid}`;
    tileset.image.add(frame, 0, corner.x, corner.y, tileset.tileWidth, tileset.tileHeight);
    // Phaser would take the new frame for the whole picture, and cut the next floor's tiles from it.
    tileset.image.firstFrame = "__BASE";
    const picture = this.add.image(x, y, tileset.image, frame).setDisplaySize(marker.width, marker.height);
    return picture.setName(marker.name).setAngle(marker.rotation).setFlip(flippedHorizontal, flippedVertical);
  }

  /** Plays the next map, or one from another source. */
  async goOn(source = this.nextMap): Promise<void> {
    this.map = await source(this.map);
    this.scene.restart();
  }
}
