// The starter problem, after the tables of a template for number theory.
#include <bits/stdc++.h>
using namespace std;

const int N = 1000005, MOD = 998244353;
int a[N], least_factor[N];
long long factorial[N];

int main() {
    factorial[0] = 1;
    for (int i = 1; i < N; i++) factorial[i] = factorial[i - 1] * i % MOD;
    for (int i = 2; i < N; i++)
        if (!least_factor[i])
            for (int j = i; j < N; j += i)
                if (!least_factor[j]) least_factor[j] = i;
    int n, best = 0;
    cin >> n;
    for (int i = 1, run = 0; i <= n; i++) {
        cin >> a[i];
        run = a[i] > a[i - 1] ? run + 1 : 1;
        best = max(best, run);
    }
    cout << best << endl;
}
