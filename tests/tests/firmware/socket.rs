//! `--port socket://` and `--wait`, against servers on the loopback address.

use std::io::Read;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::Command;
use std::thread;
use std::time::Duration;

use serde_json::Value;
use sidestep_core::Problem;
use sidestep_tests::{run, samples, sidestep, success};

use crate::boards::STM32F405;

fn listen() -> (TcpListener, SocketAddr) {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = server.local_addr().unwrap();
    (server, address)
}

fn solve_at(address: SocketAddr) -> Command {
    let mut command = sidestep();
    command.args(["solve", "escape"]).arg(samples::path(Problem::Escape));
    command.args(["--port", &format!("socket://{address}")]);
    command
}

#[track_caller]
fn assert_device_fails(command: &mut Command, cause: &str, hint: &str) {
    let (code, out, error) = run(command);
    assert_eq!((code, out.as_str()), (4, ""), "{error}");
    let (found_cause, found_hint) = error.split_once("hint: ").expect(&error);
    assert!(found_cause.contains(cause) && found_hint.contains(hint), "{error}");
}

#[test]
fn a_board_in_qemu_is_waited_for_and_answers_over_tcp_again_and_again() {
    // The port is held until all is built.
    let (image, (placeholder, address)) = (STM32F405.image(), listen());
    let mut first = solve_at(address);
    drop(placeholder);
    let first = thread::spawn(move || run(first.args(["--wait", "1m"])));
    thread::sleep(Duration::from_millis(200));
    let _qemu = STM32F405.start_at(address);
    let answers = success(samples::answers(Problem::Escape));
    assert_eq!(first.join().unwrap(), answers);
    assert_eq!(run(&mut solve_at(address)), answers);

    let (_, out, error) = run(solve_at(address).args(["--stats", "--json"]));
    let case: Value = out.lines().next().expect(&error).parse().unwrap();
    assert!(case["peak_stack"].is_u64() && case.get("baud").is_none(), "{case}");

    let by_name = format!("socket://localhost:{}", address.port());
    let (_, info, error) = run(sidestep().arg("info").env("SIDESTEP_PORT", &by_name));
    assert!(info.contains("up to 921600 baud") && !info.contains("reached"), "{info}{error}");

    let mut footprint = sidestep();
    footprint.arg("footprint").arg(image).arg("escape").arg(samples::path(Problem::Escape));
    let (code, out, error) = run(footprint.args(["--port", &by_name]));
    assert!(code == 0 && out.contains("peak stack"), "{out}{error}");
}

#[test]
fn a_server_that_is_absent_silent_or_hangs_up_is_a_device_failure_with_a_hint() {
    let (_silent, address) = listen();
    // A client's own port has no server, and no other program can start one there.
    let client = TcpStream::connect(address).unwrap();
    for flags in [&[][..], &["--wait", "200ms"]] {
        let mut solve = solve_at(client.local_addr().unwrap());
        assert_device_fails(solve.args(flags), "was refused", "--wait TIME");
    }

    let (cause, hint) = ("no Sidestep board answers", "more than 200ms to start, give --wait");
    assert_device_fails(solve_at(address).args(["--wait", "200ms"]), cause, hint);

    // With bytes unread, a close is a reset.
    for len in [1, 1024] {
        let (server, address) = listen();
        thread::spawn(move || server.accept().unwrap().0.read(&mut vec![0; len]));
        assert_device_fails(&mut solve_at(address), "closed the connection", "other client");
    }
}

#[test]
fn a_slow_emulator_gets_the_wait_that_is_asked_for() {
    let mut footprint = sidestep();
    footprint.arg("footprint").arg(STM32F405.image());
    // Within the default wait it would be seen to die.
    footprint.args(["--emulator", "sh -c 'sleep 5'", "--wait", "200ms"]);
    assert_device_fails(&mut footprint, "no Sidestep board answers", "give --wait");
}
