module units {
  pure val VAST = 2^70
}
