fn f() {
  /* outer /* inner */
}
