// Told by its input what to do. See test_paths.py.
use std::io::{self, Read, Write};
use std::os::unix::{io::FromRawFd, process::CommandExt};
use std::{fs, hint::black_box, process, thread, time};

static mut COUNTER: i32 = 0;
static mut LARGE: [i32; 20_000_000] = [0; 20_000_000];

extern "C" {
    fn clock() -> i64;
}

fn deep(n: i32) -> i32 {
    let pad = black_box([1u8; 100]);
    if n == 0 { 0 } else { black_box(deep(n - 1)) + pad[0] as i32 }
}

fn sleeper() -> process::Command {
    let mut command = process::Command::new("sleep");
    command.arg("100");
    command
}

fn main() {
    let mut heap = vec![0; 1 << 20];
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    match text.split_whitespace().next().unwrap() {
        "state" => unsafe {
            COUNTER += 1;
            LARGE[12_345_678] += 1;
            black_box(&mut heap)[5000] += 1;
            println!("{} {} {} 1", black_box(COUNTER), black_box(LARGE[12_345_678]), heap[5000]);
        },
        "echo" => print!("{}", &text[4..]),
        "args" => std::env::args().skip(1).for_each(|word| print!("[{word}]")),
        "buffered" => write!(io::BufWriter::new(io::stdout()), "kept").unwrap(),
        "closed" => write!(unsafe { fs::File::from_raw_fd(1) }, "early").unwrap(),
        "litter" => {
            print!("{}", fs::metadata("left").is_ok() as i32);
            fs::write("left", "").unwrap();
        }
        "clock" => print!("{}", (unsafe { clock() } < 100_000) as i32),
        "thread" => thread::spawn(|| print!("joined")).join().unwrap(),
        "deep" => print!("{}", deep(200_000)),
        "spin" => loop { black_box(0); },
        "sleep" => thread::sleep(time::Duration::from_secs(100)),
        word @ ("spike" | "plateau") => {
            let held = black_box(vec![1u8; 150 << 20]);
            thread::sleep(time::Duration::from_millis(if word == "spike" { 0 } else { 200 }));
            print!("{}", held[0]);
        }
        "hog" => loop { black_box(vec![1u8; 1 << 20]).leak(); },
        "flood" => loop { println!("flooding the output with a line of no use at all"); },
        "crash" => unsafe {
            eprint!("last words");
            black_box(8 as *mut i32).write_volatile(1);
        },
        "fail" => process::exit(3),
        "child" => print!("{}", sleeper().spawn().unwrap().id()),
        "daemon" => print!("{}", sleeper().process_group(0).spawn().unwrap().id()),
        "wrapper" => drop(process::Command::new("sh").args(["-c", "while :; do :; done"]).status()),
        _ => {}
    }
}
