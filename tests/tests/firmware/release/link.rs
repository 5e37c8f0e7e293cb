//! A release's host with today's firmware, and today's host with its firmware.

use std::io::{Read, Write};
use std::iter::zip;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use serialport::SerialPort;
use sidestep_core::Problem;
use sidestep_tests::model::render;
use sidestep_tests::{file, run, samples, sidestep};

use super::checkout::{SECOND, releases, releases_since};
use super::commands::assert_keeps_fields;
use crate::boards::{ALL, HIFIVE1, MICROBIT, STM32F405};
use crate::cases;
use crate::foreign::{on_a_microbit, plug_in};

/// Has `host` ask the image for each kind of record, and holds it to what that host does alone.
fn assert_work_together(host: impl Fn() -> Command, image: &Path) {
    let context = format!("{:?} with {image:?}", host().get_program());
    let samples = Problem::ALL.map(|problem| (problem, samples::input(problem), 0));
    let faulty = (Problem::Escape, "2 2 0 4\n2 x\n".into(), 2);
    let many_frames = (Problem::Minefield, render(&[cases::minefield(300)]), 0);
    for (problem, text, code) in samples.into_iter().chain([faulty, many_frames]) {
        let input = file(text);
        let solve = |flags: &[&Path]| {
            run(host().args(["solve", problem.name()]).arg(input.path()).args(flags))
        };
        let local = solve(&[]);
        assert_eq!(local.0, code);
        assert_eq!(solve(&["--emulate".as_ref(), image]), local, "{context}");
    }

    let emulate = |words: &str, text: &str| {
        let mut command = host();
        command.args(words.split(' ')).arg("--emulate").arg(image);
        run(command.stdin(file(text).into_file()))
    };
    let (code, info, _) = emulate("info", "");
    assert!(code == 0 && info.contains("workspace: "), "{context}: {info}");
    let (code, _, log) = emulate("solve escape --log --stats", "2 2 0 4\n");
    assert!(code == 0 && log.contains("INFO ") && log.contains("instructions"), "{context}: {log}");
    if !info.contains(STM32F405.name) {
        let (code, _, error) = emulate("solve meteor", "1\n300 300 5\n");
        assert!(code == 3 && error.contains("does not fit"), "{context}: {error}");
    }
}

/// What version 2 added: routes, and text in place of the packed form. The choice among equal routes
/// is the solver's, so `twin` is the host that has the same solver as the image.
fn assert_speak_version_2(host: impl Fn() -> Command, image: &Path, twin: impl Fn() -> Command) {
    let context = format!("{:?} with {image:?}", host().get_program());
    let (_, info, _) = run(host().args(["info", "--emulate"]).arg(image));
    assert!(info.contains("\nlink: 2\n"), "{context}: {info}");

    for (problem, form) in zip(Problem::ALL, [None, Some("--text"), None]) {
        let routes = |command: &mut Command| -> Vec<_> {
            let (code, out, error) =
                run(command.args(["--route", "--json"]).arg(samples::path(problem)));
            assert!(code == 0 && out.contains("\"route\":[[0"), "{context}: {out}{error}");
            out.lines().map(|case| case.parse::<Value>().unwrap()["route"].take()).collect()
        };
        let solve = ["solve", problem.name()];
        let on_board = routes(host().args(solve).args(form).arg("--emulate").arg(image));
        assert_eq!(on_board, routes(twin().args(solve)), "{context}");
    }
}

/// Version 2 also raises a port's speed, which only the STM32F405 offers.
fn assert_speed_rises(mut host: Command, stm32f405: &Path) {
    let (_qemu, pty) = plug_in(&STM32F405, stm32f405);
    host.args(["solve", "escape", "--port", &pty.name().unwrap()]);
    let mut host = host.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    host.stdin.as_ref().unwrap().write_all(b"2 2 0 4\n").unwrap();
    let mut answer = [0; 2];
    host.stdout.as_mut().unwrap().read_exact(&mut answer).unwrap();
    assert_eq!((&answer, pty.baud_rate().unwrap()), (b"4\n", 921_600));
    assert!(host.wait().unwrap().success());
}

/// From version 2 a board names its build, which the host must find again in the image.
fn assert_build_is_confirmed(host: impl Fn() -> Command, microbit: &Path) {
    for (code, _, error) in on_a_microbit(host, microbit, microbit) {
        assert!(code == 0 && !error.contains("warning"), "{error}");
    }
}

#[test]
fn the_released_host_works_with_todays_firmware() {
    for release in releases() {
        for board in ALL {
            assert_work_together(|| release.sidestep(), board.image());
        }
    }
    for release in releases_since(SECOND) {
        for board in ALL {
            assert_speak_version_2(|| release.sidestep(), board.image(), sidestep);
        }
        assert_speed_rises(release.sidestep(), STM32F405.image());
        assert_build_is_confirmed(|| release.sidestep(), MICROBIT.image());
    }
}

#[test]
fn todays_host_works_with_released_firmware_of_version_2() {
    for release in releases_since(SECOND) {
        let images @ [stm32f405, microbit, _] =
            &[&STM32F405, &MICROBIT, &HIFIVE1].map(|b| release.image(b));
        for image in images {
            assert_work_together(sidestep, image);
            assert_speak_version_2(sidestep, image, || release.sidestep());
        }
        assert_speed_rises(sidestep(), stm32f405);
        assert_build_is_confirmed(sidestep, microbit);
        for (code, _, error) in on_a_microbit(sidestep, microbit, HIFIVE1.image()) {
            assert!(code == 2 && error.contains("is not running this image"), "{error}");
        }
    }
}

/// That STM32F405 image crashes QEMU 10. These two speak the same link in any QEMU.
#[test]
fn todays_host_works_with_released_firmware_of_version_1() {
    for release in releases().iter().filter(|release| !release.is_since(SECOND)) {
        let images @ [microbit, _] = &[&MICROBIT, &HIFIVE1].map(|board| release.image(board));
        for image in images {
            assert_work_together(sidestep, image);
            let mut route = sidestep();
            route.args(["solve", "escape", "--route"]).arg(samples::path(Problem::Escape));
            let (code, _, error) = run(route.arg("--emulate").arg(image));
            assert!(code == 3 && error.contains("version 1"), "{error}");
        }

        // It names no build, and is held to what it does say.
        for (code, _, error) in on_a_microbit(sidestep, microbit, microbit) {
            assert!(code == 0 && error.matches("warning: ").count() == 1, "{error}");
        }
        for (image, cause) in [(&HIFIVE1, "is for `hifive1`"), (&MICROBIT, "names its build")] {
            for (code, _, error) in on_a_microbit(sidestep, microbit, image.image()) {
                assert!(code == 2 && error.contains(cause), "{error}");
            }
        }
    }
}

#[test]
fn json_fields_from_a_board_stay() {
    for release in releases() {
        for (code, words) in [
            (0, "solve escape --json --stats --emulate"),
            (0, "footprint --json"),
            (1, "footprint --json --max-flash 1KiB"),
        ] {
            let [released, current] = [release.sidestep(), sidestep()].map(|mut host| {
                let input = file(samples::input(Problem::Escape)).into_file();
                run(host.args(words.split(' ')).arg(MICROBIT.image()).stdin(input))
            });
            assert_eq!([released.0, current.0], [code; 2], "{words}\n{}{}", released.2, current.2);
            assert_keeps_fields(&released.1, &current.1, words);
        }
    }
}
