//! Prints the answer to `GET /api/games`, which the static site keeps as a file.

fn main() {
    println!("{}", parlour_api::catalog(false));
}
