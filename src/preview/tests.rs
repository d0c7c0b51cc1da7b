//! The preview, drawn to a surface with no window, and its input.

use std::sync::Arc;

use super::backend::{Button, Pad};
use super::canvas::{Blend, Canvas};
use super::painter::Painter;
use super::viewport::Viewport;
use super::*;
use hedgerow_art::scene::{Motion, actors};
use hedgerow_art::theme::{Picture, Theme, ThemeSource};
use hedgerow_core::game::Input;
use hedgerow_core::grid::{Area, Cell, Side};
use hedgerow_core::level::Level;
use hedgerow_core::store::{Error, Progress};
use hedgerow_formats::{ExportFormat, ExportSettings, Exporter};
use hedgerow_testing::FILES;
use hedgerow_testing::{level, snapshot};

struct Rig {
    session: Session,
    screen: Box<dyn Screen>,
    camera: Viewport,
}

impl Rig {
    fn new(level: &Level, theme: usize) -> Self {
        let session = Session::new(Arc::new(snapshot(level)), None, false).unwrap();
        let mut screen = Sdl2.screen(WINDOW_SIZE, &Theme::built_in(theme)).unwrap();
        Self {
            camera: screen.draw(&session).unwrap(),
            session,
            screen,
        }
    }

    fn play(&mut self, moves: &str) -> &mut Self {
        for input in Input::parse_all(moves).unwrap() {
            self.session.game.turn(input);
        }
        self.camera = self.screen.draw(&self.session).unwrap();
        self
    }

    fn cells(&self, cell: Cell, width: i32, height: i32) -> Picture {
        let place = self.camera.of_cell(cell);
        self.screen.picture().cropped(
            place.left as u32,
            place.top as u32,
            40 * width as u32,
            40 * height as u32,
        )
    }

    fn cell(&self, x: i32, y: i32) -> Picture {
        self.cells(Cell::new(x, y), 1, 1)
    }

    fn background(&mut self) -> Picture {
        self.screen.draw_background(&self.session, self.camera);
        self.cells(
            Cell::default(),
            self.session.game.layout().width(),
            self.session.game.layout().height(),
        )
    }
}

#[test]
fn an_explosion_swaps_a_mouth_and_then_restores_it() {
    let mut rig = Rig::new(&level(&["#######", "#..===#", "#######"], ""), 0);
    let mouth = rig.cell(3, 1);
    let roof = rig.cell(4, 1);
    let background = rig.background();
    rig.play("B......");
    assert!(rig.cell(3, 1) != mouth);
    assert!(rig.cell(4, 1) != roof);
    assert!(rig.background() == background);
    rig.play("..");
    assert!(rig.cell(3, 1) == mouth);
    assert!(rig.cell(4, 1) == roof);
}

#[test]
fn blood_never_enters_the_background() {
    let rat = "markers: [(kind: Rat, place: At(3, 1))]";
    let mut rig = Rig::new(&level(&["#####", "#...#", "#####"], rat), 0);
    let background = rig.background();
    let stain = *rig.play("B........").session.game.blood.first().unwrap();
    assert_ne!(stain.x, 1, "the player would cover it");
    assert!(rig.cell(stain.x, 1) != background.cropped(40 * stain.x as u32, 40, 40, 40));
    assert!(rig.background() == background);
}

#[test]
fn a_rat_vanishes_in_a_tunnel_and_the_player_keeps_an_outline() {
    let rows = ["######", "#.===#", "######"];
    let mut rig = Rig::new(&level(&rows, ""), 0);
    let empty = rig.cell(3, 1);
    let with_rat = level(&rows, "markers: [(kind: Rat, place: At(3, 1))]");
    assert!(Rig::new(&with_rat, 0).cell(3, 1) == empty);
    assert!(rig.play("RR").cell(3, 1) != empty);
    let game = &rig.session.game;
    let arrived = Motion {
        glide: 1.0,
        beat: 0,
    };
    let actors = actors(game, game.layout().size().area(), arrived);
    let sprites: Vec<_> = actors
        .iter()
        .filter(|actor| actor.clip.is_none())
        .map(|actor| actor.sprite.name())
        .collect();
    assert_eq!(sprites, ["hint_tunnel", "player_outline"]);
}

#[test]
fn the_background_equals_the_png_export() {
    let fields = r#"rooms: [(id: "a", at: (9, 6), shape: Cave(cells: 40)), (id: "b", at: (9, 6), shape: Round(radius: 6))],
        doors: [(place: Between("a", "b"), kind: Sealed)]"#;
    let level = hedgerow_testing::blank(21, 14, fields);
    for theme in [0, 1] {
        let mut png = Vec::new();
        let progress = &Progress::default();
        let settings = ExportSettings {
            format: ExportFormat::Png,
            cell_px: None,
            tiles: Default::default(),
            markers: false,
            expand: false,
        };
        let exporter = Exporter::new(
            FILES,
            &level,
            settings,
            &ThemeSource::BuiltIn(theme),
            "".as_ref(),
            Default::default(),
        );
        let written = exporter
            .unwrap()
            .to_stream(&snapshot(&level), &mut png, progress);
        written.unwrap().unwrap();
        assert!(Rig::new(&level, theme).background() == Picture::from_png(&png).unwrap());
    }
}

#[test]
fn a_tap_is_one_step_a_held_key_repeats_and_turns_pass_by_the_clock() {
    let mut session = Rig::new(&level(&["...................."], ""), 0).session;
    let mut hold = |down, frames| {
        session.press(Control::Walk(Side::Right), down);
        for _ in 0..frames {
            session.advance(0.02);
        }
        session.game.moves.clone()
    };
    hold(true, 4);
    assert_eq!(hold(false, 40), "R..");
    assert_eq!(hold(true, 30), "R..RRRRR");
    session.press(Control::Restart, true);
    assert_eq!((session.game.turns, session.game.player.cell.x), (0, 0));
}

#[test]
fn a_stick_walks_where_it_leans_most() {
    struct Held(Option<Button>, i16, i16);
    impl Pad for Held {
        fn is_down(&self, button: Button) -> bool {
            self.0 == Some(button)
        }

        fn stick(&self) -> (i16, i16) {
            (self.1, self.2)
        }
    }
    assert_eq!(pads::held(&Held(None, 9000, -9000)), []);
    assert_eq!(
        pads::held(&Held(Some(Button::A), 20_000, i16::MIN)),
        [Control::Bomb, Control::Walk(Side::Up)]
    );
}

#[test]
fn a_level_with_lights_begins_dark_away_from_them_until_it_is_switched() {
    let rows = ["...................."];
    let torch = r#"uses: ["dungeon"], markers: [(kind: Custom("torch"), place: At(18, 0))]"#;
    let unlit = Rig::new(&level(&rows, ""), 1);
    let mut rig = Rig::new(&level(&rows, torch), 1);
    let red = |rig: &Rig, x| rig.cell(x, 0).at(20, 20)[0];
    assert!(red(&rig, 9) < red(&unlit, 9) * 2 / 3);
    assert!(red(&rig, 17) > red(&rig, 9) + 20);
    rig.session.press(Control::of_key("L").unwrap(), true);
    assert!(rig.play("").cell(9, 0) == unlit.cell(9, 0));
}

#[test]
fn a_secret_passage_and_its_room_are_wall_until_they_are_found() {
    const ROOM: &str = r#"(id: "a", at: (1, 2), shape: Rect(width: 3, height: 1))"#;
    let play = |start: &str, markers: &str, fields: &str| {
        let text = format!(
            "(format: 2, size: (14, 6), markers: [(kind: Start, place: At({start})), {markers}], {fields})"
        );
        Rig::new(&text.parse().unwrap(), 1)
    };
    let with_vault = |start: &str| {
        let fields = format!(
            r#"rooms: [{ROOM}, (id: "b", at: (8, 2), shape: Rect(width: 4, height: 3))],
            links: [(from: "a", to: "b", door: Secret)], patches: [(ground: "water", place: In("b"), cells: 2)]"#
        );
        play(start, r#"(kind: Exit, place: In("b"))"#, &fields)
    };
    let beyond = |rig: &Rig| rig.cells(Cell::new(3, 0), 11, 6);
    let wall = beyond(&play("1, 2", "", &format!("rooms: [{ROOM}]")));
    let mut rig = with_vault("1, 2");
    assert!(beyond(&rig) == wall);
    assert!(beyond(rig.play("RRRLL")) != wall);

    let from_behind = with_vault("8, 2").session.game;
    let hidden = from_behind.hidden_nodes();
    assert_eq!(hidden, [from_behind.layout().node_at(Cell::new(1, 2))]);
}

#[test]
fn a_dense_screen_shows_the_same_view_in_more_pixels() {
    let densities = [1280, 1600, 1920, 2560, 0].map(|pixels| sdl::density(pixels, 1280));
    assert_eq!(densities, [1, 1, 2, 2, 1]);

    let map = level(
        &[&*".".repeat(40); 30],
        "markers: [(kind: Start, place: At(20, 15))]",
    );
    let session = Session::new(Arc::new(snapshot(&map)), None, false).unwrap();
    let [ordinary, dense] = [1, 2].map(|density| {
        let size = (320 * density, 240 * density);
        let format = sdl2::pixels::PixelFormatEnum::RGB888;
        let surface = sdl2::surface::Surface::new(size.0, size.1, format).unwrap();
        let mut canvas = surface.into_canvas().unwrap();
        let creator = canvas.texture_creator();
        let mut painter = Painter::new(&Theme::built_in(0), density);
        let canvas = &mut sdl::SdlCanvas(&mut canvas, &creator);
        painter.draw(canvas, &session, size).unwrap()
    });
    assert_eq!(dense.cells, ordinary.cells);
    let side = |view: Viewport| view.of_cell(Cell::default()).width();
    assert_eq!(side(dense), 2 * side(ordinary));

    let status = &hud::plates(&session)[0];
    assert_eq!(status.picture(2).height, 2 * status.picture(1).height);
}

#[test]
fn play_looks_the_same_with_sdl2_and_without() {
    // The two round a blend differently, and a pixel may lie under several sprites.
    const ROUNDING: u8 = 4;
    let rows = [
        "##############",
        "#....===.....#",
        "#....###.....#",
        "#....###.....#",
        "##############",
    ];
    let fields = r#"uses: ["dungeon"], markers: [(kind: Start, place: At(3, 1)), (kind: Rat, place: At(9, 1)),
        (kind: Custom("torch"), place: At(10, 2)), (kind: Exit, place: At(12, 3))]"#;
    let map = Arc::new(snapshot(&level(&rows, fields)));
    for theme in (0..3).map(Theme::built_in) {
        let mut session = Session::new(map.clone(), None, false).unwrap();
        // An odd size, which cuts cells, sprites and the light at every edge.
        let backends: [&dyn Backend; 2] = [&Sdl2, &Software];
        let mut screens = backends.map(|backend| backend.screen((333, 151), &theme).unwrap());
        let right = Control::Walk(Side::Right);
        for control in [Control::Bomb, right, right, right, Control::Darkness, right] {
            session.press(control, true);
            session.press(control, false);
            // The second of these leaves the player half way through a step.
            session.advance(1.0);
            session.advance(0.05);
            let [with, without] = screens.each_mut().map(|screen| {
                screen.draw(&session).unwrap();
                screen.picture()
            });
            assert!(with.pixels.iter().any(|pixel| *pixel != with.pixels[0]));
            assert_eq!(with.pixels.len(), without.pixels.len());
            let pairs = with.bytes().iter().zip(without.bytes());
            let most = pairs.map(|(one, other)| one.abs_diff(*other)).max();
            assert!(most <= Some(ROUNDING), "{most:?} after {control:?}");
        }
    }
}

/// Counts the chunks of background that are composed for it.
struct Counting(software::Pixels, usize);

impl Canvas for Counting {
    type Texture = software::Texture;

    fn upload(&mut self, picture: &Picture, blend: Blend) -> Result<Self::Texture, Error> {
        self.1 += usize::from(matches!(blend, Blend::Replace));
        self.0.upload(picture, blend)
    }

    fn copy(&mut self, texture: &Self::Texture, place: Area) -> Result<(), Error> {
        self.0.copy(texture, place)
    }

    fn clip(&mut self, area: Option<Area>) {
        self.0.clip(area);
    }
}

#[test]
fn a_door_that_opens_under_rules_has_only_the_chunks_near_it_composed_again() {
    const SIZE: (u32, u32) = (2560, 320);
    let fields = r#"rooms: [(id: "a", at: (2, 3), shape: Rect(width: 3, height: 3)),
            (id: "b", at: (20, 3), shape: Rect(width: 29, height: 3))],
        links: [(from: "a", to: "b", door: Door)], markers: [(kind: Start, place: At(2, 3))]"#;
    let map = Arc::new(snapshot(&hedgerow_testing::blank(78, 7, fields)));
    let mut session = Session::new(map, None, false).unwrap();
    let castle = Theme::built_in(2);
    let draw = |painter: &mut Painter<_>, session: &Session| {
        let mut canvas = Counting(software::Pixels::new(SIZE), 0);
        painter.draw(&mut canvas, session, SIZE).unwrap();
        (canvas.0.pixels, canvas.1)
    };
    let mut painter = Painter::new(&castle, 1);
    let (shut, all) = draw(&mut painter, &session);
    *session.game.open.iter_mut().find(|open| !**open).unwrap() = true;
    let (open, again) = draw(&mut painter, &session);
    // The rules see so far that three columns of chunks can show the door.
    assert_eq!((again, all), (6, 18));
    assert!(open != shut);
    assert!(open == draw(&mut Painter::new(&castle, 1), &session).0);
}
