#include "tests/ui/drawn_scenes.h"

#include <QBuffer>
#include <QPainter>
#include <QProcess>
#include <QTest>

#include "engine/base/os/file.h"

namespace framemill::ui {
namespace {

QImage sceneOf(const std::vector<Square>& squares) {
    constexpr int side = 40;
    QImage image(sceneWidth, sceneHeight, QImage::Format_RGB32);
    image.fill(QColor(96, 96, 96));
    QPainter painter(&image);
    for (const Square& square : squares)
        painter.fillRect(QRectF(square.middle - QPointF(side, side) / 2, QSizeF(side, side)), square.color);
    painter.end();
    return image;
}

/// A TIFF structure with nothing but a position in the north and east.
QByteArray exifAt(double latitude, double longitude) {
    constexpr uint32_t gpsDirectory = 26, values = gpsDirectory + 2 + 4 * 12 + 4;
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    const auto tag = [&](uint16_t id, uint16_t type, uint32_t count, uint32_t value) {
        out << id << type << count << value;
    };
    out << uint32_t{0x4D4D002A} << uint32_t{8} << uint16_t{1};
    tag(0x8825, 4, 1, gpsDirectory);
    out << uint32_t{0} << uint16_t{4};
    tag(1, 2, 2, uint32_t{'N'} << 24);
    tag(2, 5, 3, values);
    tag(3, 2, 2, uint32_t{'E'} << 24);
    tag(4, 5, 3, values + 24);
    out << uint32_t{0};
    for (const double degrees : {latitude, longitude})
        for (const uint32_t number : {uint32_t(std::lround(degrees * 1e7)), 10'000'000U, 0U, 1U, 0U, 1U})
            out << number;
    return bytes;
}

QByteArray jpegSegment(const QByteArray& name, const QByteArray& content) {
    const QByteArray whole = name + '\0' + content;
    return QByteArray("\xFF\xE1") + char((whole.size() + 2) >> 8) + char(whole.size() + 2) + whole;
}

}  // namespace

void drawPhoto(const std::filesystem::path& file, const std::vector<Square>& squares) {
    std::filesystem::create_directories(file.parent_path());
    QVERIFY(sceneOf(squares).save(file.c_str()));
}

void drawDronePhoto(const std::filesystem::path& file, double east, std::vector<Square> squares) {
    constexpr double metresInDegreeEast = 78846.8;
    for (Square& square : squares)
        square.middle = {sceneWidth / 2.0 + 10 * (square.middle.x() - east),
                         sceneHeight / 2.0 - 10 * square.middle.y()};
    QBuffer jpeg;
    QVERIFY(sceneOf(squares).save(&jpeg, "JPEG", 95));
    const QByteArray xmp =
        R"(<x:xmpmeta><rdf:RDF><rdf:Description drone-dji:RelativeAltitude="+50" drone-dji:GimbalYawDegree="0" )"
        R"(drone-dji:GimbalPitchDegree="-90" drone-dji:CalibratedFocalLength="500" )"
        R"(drone-dji:CalibratedOpticalCenterX="256"/></rdf:RDF></x:xmpmeta>)";
    std::filesystem::create_directories(file.parent_path());
    replaceFile(file, jpeg.buffer()
                          .insert(2, jpegSegment("Exif", '\0' + exifAt(45, 7 + east / metresInDegreeEast)) +
                                         jpegSegment("http://ns.adobe.com/xap/1.0/", xmp))
                          .toStdString());
}

void drawRoadVideo(const std::filesystem::path& file) {
    std::filesystem::create_directories(file.parent_path());
    QProcess encoder;
    encoder.start("ffmpeg",
                  QString("-v error -f rawvideo -pix_fmt bgr0 -s 512x384 -r 10 -i - -c:v ffv1").split(' ')
                      << file.c_str());
    for (int frame = 0; frame < 130; ++frame) {
        std::vector<Square> cars;
        for (const int start : {0, 25, 50})
            cars.push_back({QPointF(170, -20 + 6 * (frame - start)), Qt::red});
        for (const int start : {0, 35}) cars.push_back({QPointF(340, 404 - 4 * (frame - start)), Qt::blue});
        const QImage image = sceneOf(cars);
        encoder.write(reinterpret_cast<const char*>(image.constBits()), image.sizeInBytes());
    }
    encoder.closeWriteChannel();
    QVERIFY(encoder.waitForFinished(-1) && encoder.exitCode() == 0);
}

}  // namespace framemill::ui
