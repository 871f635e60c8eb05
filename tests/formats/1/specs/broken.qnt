module broken {
  val x = missing
}
