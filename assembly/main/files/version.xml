<?xml version="1.0" encoding="UTF-8"?>
<version branch="STABLE">${project.version}</version>
