// Matrices of `C` columns and `R` rows.
#pragma once

namespace metal {

template <class T, int C, int R> class matrix {
    using column = vec<T, R>;
    column columns[C];

    static uint checked(uint i) { return detail::require(i < C, "a column out of range"), i; }

  public:
    matrix() = default;
    template <class... Columns,
              detail::when<sizeof...(Columns) == C && (detail::same<Columns, column> && ...)> = 0>
    constexpr matrix(Columns... all) : columns{all...} {}
    template <class U> explicit matrix(matrix<U, C, R> other) {
        for (int i = 0; i < C; i++) columns[i] = column(other[i]);
    }

    // A column has an address, in the space of its matrix.
#define WGSLC_COLUMN(space) \
    space column& operator[](uint i) space & { return columns[checked(i)]; }
    WGSLC_COLUMN(device) WGSLC_COLUMN(const device) WGSLC_COLUMN(thread) WGSLC_COLUMN(const thread)
    WGSLC_COLUMN(threadgroup) WGSLC_COLUMN(constant)
    column operator[](uint i) && { return columns[checked(i)]; }

#define WGSLC_PER_COLUMN(Result, count, value)         \
    Result result;                                     \
    for (int i = 0; i < count; i++) result[i] = value; \
    return result

    friend matrix operator+(matrix a, matrix b) { WGSLC_PER_COLUMN(matrix, C, a[i] + b[i]); }
    friend matrix operator-(matrix a, matrix b) { WGSLC_PER_COLUMN(matrix, C, a[i] - b[i]); }
    friend matrix operator*(matrix a, T b) { WGSLC_PER_COLUMN(matrix, C, a[i] * b); }
    friend matrix operator*(T a, matrix b) { return b * a; }
    friend vec<T, C> operator*(column a, matrix b) {
        using row = vec<T, C>;
        WGSLC_PER_COLUMN(row, C, dot(a, b[i]));
    }
    friend column operator*(matrix a, vec<T, C> b) {
        column sum = a[0] * b[0];
        for (int i = 1; i < C; i++) sum += a[i] * b[i];
        return sum;
    }
    template <int K> friend matrix<T, K, R> operator*(matrix a, matrix<T, K, C> b) {
        using product = matrix<T, K, R>;
        WGSLC_PER_COLUMN(product, K, a * b[i]);
    }
    template <class U> void operator+=(U b) { *this = *this + b; }
    template <class U> void operator-=(U b) { *this = *this - b; }
    template <class U> void operator*=(U b) { *this = *this * b; }
};

template <class T, int C, int R> matrix<T, R, C> transpose(matrix<T, C, R> a) {
    matrix<T, R, C> result;
    for (int c = 0; c < C; c++)
        for (int r = 0; r < R; r++) result[r][c] = a[c][r];
    return result;
}

template <class T, int N> T determinant(matrix<T, N, N> a) {
    if constexpr (N == 2) {
        return a[0][0] * a[1][1] - a[1][0] * a[0][1];
    } else {
        T sum = T(0);
        for (int skipped = 0; skipped < N; skipped++) {
            matrix<T, N - 1, N - 1> minor;
            for (int c = 0; c < N - 1; c++)
                for (int r = 0; r < N - 1; r++) minor[c][r] = a[c + (c >= skipped)][r + 1];
            sum += T(skipped % 2 ? -1 : 1) * a[skipped][0] * determinant(minor);
        }
        return sum;
    }
}

#define WGSLC_MATRICES(T, C)                \
    using T##C##x2 = matrix<T, C, 2>;       \
    using T##C##x3 = matrix<T, C, 3>;       \
    using T##C##x4 = matrix<T, C, 4>;
WGSLC_MATRICES(half, 2) WGSLC_MATRICES(half, 3) WGSLC_MATRICES(half, 4)
WGSLC_MATRICES(float, 2) WGSLC_MATRICES(float, 3) WGSLC_MATRICES(float, 4)

} // namespace metal
