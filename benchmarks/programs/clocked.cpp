// The starter problem, with large arrays that small inputs hardly touch, and a timer.
#include <bits/stdc++.h>
using namespace std;

int a[10000005];
long long run[10000005];

int main() {
    clock_t started = clock();
    int n;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) {
        scanf("%d", &a[i]);
        run[i] = a[i] > a[i - 1] ? run[i - 1] + 1 : 1;
    }
    printf("%lld\n", *max_element(run + 1, run + n + 1));
    cerr << double(clock() - started) / CLOCKS_PER_SEC << " s\n";
}
