// An input of about 1 MB for the starter problem.
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int argc, char** argv) {
    std::mt19937 rng(argc > 1 ? std::atoi(argv[1]) : 1);
    std::puts("100000");
    for (int i = 0; i < 100000; i++) std::printf("%d ", int(rng() % 1000000000) + 1);
    std::puts("");
}
