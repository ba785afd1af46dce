// Echoes its argument if it has one, and else its input: a generator and a reference.
#include <cstdio>

int main(int argc, char** argv) {
    char word[32] = "";
    if (argc == 1) std::scanf("%31s", word);
    std::puts(argc > 1 ? argv[1] : word);
}
