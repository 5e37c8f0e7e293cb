//! Reading and solving, each on its own, for one full-size case of each timed shape.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput};
use sidestep_core::text::Reader;
use sidestep_core::{Case, Problem, Word};
use sidestep_tests::{file, run, shapes, sidestep};

fn read<'w>(problem: Problem, text: &str, buffer: &'w mut [Word]) -> Case<'w> {
    Reader::new(problem, black_box(text.as_bytes())).next_case(buffer).unwrap().unwrap()
}

fn bench_shape(criterion: &mut Criterion, problem: Problem, shape: &str) {
    let text = shapes::generate(problem, shape);
    let (_, expected, _) = run(sidestep().args(["solve", problem.name()]).arg(file(&text).path()));
    let mut buffer = vec![0; problem.workspace().words()];
    let mut group = criterion.benchmark_group(format!("{problem}/{shape}"));

    // Solving uses up its case, so each round reads it afresh, off the clock.
    group.bench_function("solve", |bencher| {
        bencher.iter_custom(|rounds| {
            let timed = (0..rounds).map(|_| {
                let case = read(problem, &text, &mut buffer);
                let start = Instant::now();
                let solution = black_box(case.solve());
                let time = start.elapsed();
                assert_eq!(solution.unwrap().answer.to_string(), expected.trim_end());
                time
            });
            timed.sum()
        });
    });
    group.throughput(Throughput::Bytes(text.len() as u64));
    group.bench_function("read", |bencher| {
        bencher.iter(|| _ = black_box(read(problem, &text, &mut buffer)));
    });
}

fn main() {
    let second = Duration::from_secs(1);
    let criterion =
        Criterion::default().sample_size(20).warm_up_time(second / 4).measurement_time(second);
    let mut criterion = criterion.configure_from_args();
    for (problem, shape) in shapes::TIMED.into_iter().chain(shapes::WORST) {
        bench_shape(&mut criterion, problem, shape);
    }
    criterion.final_summary();
}
