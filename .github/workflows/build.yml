name: build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Many black-box tests drive shell scripts and signals, so the whole suite runs on Linux.
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        java: [17, 21, 25]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          # The cluster's tests need 25. The last version is the default one.
          java-version: |
            25
            ${{ matrix.java }}
          cache: maven
      - run: .ci/run

  portable:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        java: [17, 25]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: bin/huddle run -np 4 examples/Ring.java
      - run: mvn -B install -Pportable
      - run: mvn -B test -pl shm-transport,collectives,runtime,api
      - run: mvn -B test -f examples/maven-project/pom.xml
