<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en">
<context>
    <name>framemill::BatchModel</name>
    <message numerus="yes">
        <source>In %Ln day(s)</source>
        <translation>
            <numerusform>In %Ln day</numerusform>
            <numerusform>In %Ln days</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ChunkMap</name>
    <message numerus="yes">
        <source>%1 of %Ln chunk(s) done</source>
        <translation>
            <numerusform>%1 of %Ln chunk done</numerusform>
            <numerusform>%1 of %Ln chunks done</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::JobOverview</name>
    <message numerus="yes">
        <source>%1 of %Ln file(s)</source>
        <translation>
            <numerusform>%1 of %Ln file</numerusform>
            <numerusform>%1 of %Ln files</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::JobRecords</name>
    <message numerus="yes">
        <source>%Ln more</source>
        <translation>
            <numerusform>%Ln more</numerusform>
            <numerusform>%Ln more</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::JobWords</name>
    <message numerus="yes">
        <source>%Ln failed</source>
        <translation>
            <numerusform>%Ln failed</numerusform>
            <numerusform>%Ln failed</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln file(s) left</source>
        <translation>
            <numerusform>%Ln file left</numerusform>
            <numerusform>%Ln files left</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln image(s)</source>
        <translation>
            <numerusform>%Ln image</numerusform>
            <numerusform>%Ln images</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln video(s)</source>
        <translation>
            <numerusform>%Ln video</numerusform>
            <numerusform>%Ln videos</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::MainWindow</name>
    <message numerus="yes">
        <source>%Ln job(s) not finished yet</source>
        <translation>
            <numerusform>%Ln job not finished yet</numerusform>
            <numerusform>%Ln jobs not finished yet</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::Welcome</name>
    <message numerus="yes">
        <source>%Ln core(s)</source>
        <translation>
            <numerusform>%Ln core</numerusform>
            <numerusform>%Ln cores</numerusform>
        </translation>
    </message>
</context>
</TS>
