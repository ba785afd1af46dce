// Echoes a number, wrongly for one in 100,000.
#include <cstdio>

int main() {
    long number = 0;
    std::scanf("%ld", &number);
    std::printf("%ld\n", number + (number == 73421));
}
