// The starter problem as a contestant might write it: the longest path in a graph.
// It clears its arrays after reading n, as a solver of many test cases must.
#include <bits/stdc++.h>
using namespace std;

const int N = 1000005;
int n, a[N], dp[N];
bool seen[N];
vector<int> g[200005];

int dfs(int u) {
    if (seen[u]) return dp[u];
    seen[u] = true;
    dp[u] = 1;
    for (int v : g[u]) dp[u] = max(dp[u], dfs(v) + 1);
    return dp[u];
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    cin >> n;
    memset(a, 0, sizeof a);
    memset(dp, -1, sizeof dp);
    memset(seen, 0, sizeof seen);
    for (int i = 1; i <= n; i++) cin >> a[i];
    for (int i = 1; i < n; i++)
        if (a[i] < a[i + 1]) g[i].push_back(i + 1);
    int best = 0;
    for (int i = 1; i <= n; i++) best = max(best, dfs(i));
    cout << best << endl;
}
