use std::io::{self, Read};

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let a: Vec<i64> = text.split_whitespace().skip(1).map(|x| x.parse().unwrap()).collect();
    let mut run = vec![1; a.len()];
    for i in 1..a.len() {
        if a[i] > a[i - 1] {
            run[i] = run[i - 1] + 1;
        }
    }
    println!("{}", run.iter().max().unwrap());
}
